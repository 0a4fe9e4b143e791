package io.pinrelay.session.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.Limits;
import io.pinrelay.core.model.Draft;
import io.pinrelay.session.live.LiveDashboard;
import io.pinrelay.session.live.ProfileJson;
import io.pinrelay.session.live.Snapshot;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.Supplier;

/** Loading and editing whole dashboards. */
final class DashboardCommands {
    private DashboardCommands() {}

    static Future<Void> load(Request request) {
        if (request.body().hasField()) {
            Snapshot dashboard = Snapshot.whole(request.dashboard());
            return reply(request, () -> new ProfileJson().dashboard(dashboard));
        }
        List<Snapshot> dashboards =
                request.account().dashboards().stream().map(Snapshot::whole).toList();
        return reply(request, () -> new ProfileJson().profile(dashboards));
    }

    static Future<Void> create(Request request) {
        boolean withoutTokens = request.body().restAsText().startsWith("no_token\0");
        if (withoutTokens) {
            request.body().skip();
        }
        return request.account()
                .editor()
                .create(request.json(Limits.DASHBOARD_BYTES), !withoutTokens)
                .compose(committed -> request.confirm());
    }

    static Future<Void> update(Request request) {
        ObjectNode given = request.json(Limits.DASHBOARD_BYTES);
        return request.editAndConfirm(
                request.account().dashboard(Draft.idOf(given)), draft -> draft.replaceContent(given));
    }

    static Future<Void> updateSettings(Request request) {
        LiveDashboard dashboard = request.dashboard();
        ObjectNode given = request.json(Limits.DASHBOARD_BYTES);
        return request.editAndConfirm(dashboard, draft -> draft.adjustSettings(given));
    }

    static Future<Void> delete(Request request) {
        return request.account().editor().delete(request.body().number()).compose(committed -> request.confirm());
    }

    private static Future<Void> reply(Request request, Supplier<JsonNode> json) {
        return request.replyDeflated(out -> out.write(json.get().toString().getBytes(UTF_8)));
    }
}
