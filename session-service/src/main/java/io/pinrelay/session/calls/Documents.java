package io.pinrelay.session.calls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.account.Basis;
import io.pinrelay.core.account.Document;
import io.pinrelay.core.account.PinValue;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Draft;
import io.pinrelay.core.model.Spec;
import io.pinrelay.core.model.Target;
import io.pinrelay.core.model.Widget;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Sha256;
import io.pinrelay.session.live.LiveAccount;
import io.pinrelay.session.live.LiveDashboard;
import io.pinrelay.session.live.LiveDevice;
import io.pinrelay.session.live.PinReader;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the calls about dashboards share: edits that depend on a version, and answers that are written on a worker. A version
 * is a digest of what editors set, followed by one of the properties that devices have set. The first alone is a version
 * too, for an editor that does not mind undoing those.
 */
final class Documents {
    private static final int VERSION_BYTES = 12;

    private Documents() {}

    /** The version is checked in the edit's turn, so of two edits of one version only the first is made. */
    static Future<LiveDashboard> edit(LiveAccount account, Basis basis, BiConsumer<Draft, Dashboard> change) {
        return account.editor()
                .edit(basis.dashboard(), draft -> {
                    LiveDashboard current = account.dashboard(basis.dashboard());
                    requireVersionAndProperties(basis, current);
                    change.accept(draft, current.model());
                })
                .map(committed -> account.dashboard(basis.dashboard()));
    }

    /** For a deletion, to which properties make no difference. */
    static void requireVersion(Basis basis, Dashboard current) {
        List<String> versions = basis.versions();
        if (versions == null) {
            return;
        }
        String edits = digestOfEdits(current);
        if (versions.stream().noneMatch(version -> version.startsWith(edits))) {
            throw Basis.outdated();
        }
    }

    private static void requireVersionAndProperties(Basis basis, LiveDashboard current) {
        List<String> versions = basis.versions();
        if (versions == null) {
            return;
        }
        String edits = digestOfEdits(current.model());
        if (!versions.contains(edits) && !versions.contains(edits + digest(properties(current).stream()))) {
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
        List<String> properties = properties(dashboard);
        return aside(() -> new Document(json.get().toString(), digestOfEdits(model) + digest(properties.stream()), id));
    }

    static <T> Future<T> aside(Supplier<T> work) {
        return requireNonNull(Vertx.currentContext()).executeBlocking(work::get, false);
    }

    /** A digest of all that one editor could undo for another. Values, tokens and being active are not part of it. */
    private static String digestOfEdits(Dashboard dashboard) {
        return digest(Stream.of(
                        Stream.of(dashboard.settings().spec()),
                        dashboard.widgets().stream().map(Widget::spec),
                        dashboard.targets().stream().map(Target::spec))
                .flatMap(specs -> specs.map(Spec::json)));
    }

    /** Those set since the last edit. Answers show them inside their widgets, so sending an older answer back would undo them. */
    private static List<String> properties(LiveDashboard dashboard) {
        List<String> all = new ArrayList<>();
        for (LiveDevice device : dashboard.devices()) {
            for (PinValue pin : PinReader.all(device)) {
                if (!pin.properties().isEmpty()) {
                    all.add(device.model().id() + pin.pin() + new TreeMap<>(pin.properties()));
                }
            }
        }
        return all;
    }

    private static String digest(Stream<String> texts) {
        byte[] digest = Sha256.of(texts.map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new));
        return HexFormat.of().formatHex(digest, 0, VERSION_BYTES);
    }
}
