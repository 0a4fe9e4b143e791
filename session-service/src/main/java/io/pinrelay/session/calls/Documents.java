package io.pinrelay.session.calls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.account.Basis;
import io.pinrelay.core.account.Document;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Draft;
import io.pinrelay.core.model.Spec;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.session.live.LiveAccount;
import io.pinrelay.session.live.LiveDashboard;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the calls about dashboards share: edits that depend on a version, and answers that are written on a worker. */
final class Documents {
    private static final int VERSION_BYTES = 12;

    private Documents() {}

    /** The version is checked in the edit's turn, so of two edits of one version only the first is made. */
    static Future<LiveDashboard> edit(LiveAccount account, Basis basis, BiConsumer<Draft, Dashboard> change) {
        return account.editor()
                .edit(basis.dashboard(), draft -> {
                    Dashboard current = account.dashboard(basis.dashboard()).model();
                    requireVersion(basis, current);
                    change.accept(draft, current);
                })
                .map(committed -> account.dashboard(basis.dashboard()));
    }

    static void requireVersion(Basis basis, Dashboard current) {
        List<String> versions = basis.versions();
        if (versions != null && !versions.contains(version(current))) {
            throw Basis.outdated();
        }
    }

    /** An id may be left out of what replaces something, but it cannot be changed. */
    static ObjectNode withId(ObjectNode given, long id) {
        if (given.hasNonNull("id") && given.path("id").asLong() != id) {
            throw Refusal.illegal("the id in the body is not the one in the path");
        }
        return given.put("id", id);
    }

    static Future<Document> of(LiveDashboard dashboard, Supplier<? extends JsonNode> json) {
        return of(dashboard, null, json);
    }

    /** @param json runs on a worker, so it must not touch the account */
    static Future<Document> of(LiveDashboard dashboard, @Nullable String id, Supplier<? extends JsonNode> json) {
        Dashboard model = dashboard.model();
        return aside(() -> new Document(json.get().toString(), version(model), id));
    }

    static <T> Future<T> aside(Supplier<T> work) {
        return requireNonNull(Vertx.currentContext()).executeBlocking(work::get, false);
    }

    /** A digest of all that one editor could undo for another. Values, tokens and being active are not part of it. */
    private static String version(Dashboard dashboard) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            add(dashboard.settings().spec(), digest);
            dashboard.widgets().forEach(widget -> add(widget.spec(), digest));
            dashboard.targets().forEach(target -> add(target.spec(), digest));
            return HexFormat.of().formatHex(digest.digest(), 0, VERSION_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void add(Spec spec, MessageDigest digest) {
        digest.update(spec.json().getBytes(UTF_8));
    }
}
