package io.pinrelay.session.calls;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.Limits;
import io.pinrelay.core.account.Basis;
import io.pinrelay.core.account.DashboardCall.AdjustDashboard;
import io.pinrelay.core.account.DashboardCall.CreateDashboard;
import io.pinrelay.core.account.DashboardCall.DeleteDashboard;
import io.pinrelay.core.account.DashboardCall.ListDashboardIds;
import io.pinrelay.core.account.DashboardCall.ListDashboards;
import io.pinrelay.core.account.DashboardCall.ReadAllValues;
import io.pinrelay.core.account.DashboardCall.ReadDashboard;
import io.pinrelay.core.account.DashboardCall.ReadSharing;
import io.pinrelay.core.account.DashboardCall.RenewShareToken;
import io.pinrelay.core.account.DashboardCall.ReplaceDashboard;
import io.pinrelay.core.account.DashboardCall.RunDashboard;
import io.pinrelay.core.account.DashboardCall.ShareDashboard;
import io.pinrelay.core.account.Document;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Draft;
import io.pinrelay.core.model.FreeIds;
import io.pinrelay.core.model.Spec;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.session.live.LiveAccount;
import io.pinrelay.session.live.LiveDashboard;
import io.pinrelay.session.live.LiveDevice;
import io.pinrelay.session.live.MessageId;
import io.pinrelay.session.live.ProfileJson;
import io.pinrelay.session.live.Snapshot;
import io.pinrelay.session.live.Switches;
import io.pinrelay.session.live.ValuesJson;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.Supplier;

/** The calls about whole dashboards. */
final class DashboardCalls {
    private DashboardCalls() {}

    static void register(Calls calls) {
        calls.on(ListDashboardIds.class, (account, call) -> ids(account));
        calls.on(ListDashboards.class, (account, call) -> list(account));
        calls.on(ReadDashboard.class, (account, call) -> read(account.dashboard(call.dashboard())));
        calls.on(ReadAllValues.class, (account, call) -> values(account.dashboard(call.dashboard())));
        calls.on(CreateDashboard.class, DashboardCalls::create);
        calls.on(ReplaceDashboard.class, DashboardCalls::replace);
        calls.on(AdjustDashboard.class, DashboardCalls::adjust);
        calls.on(DeleteDashboard.class, DashboardCalls::delete);
        calls.on(RunDashboard.class, DashboardCalls::run);
        calls.on(ReadSharing.class, (account, call) -> sharing(account.dashboard(call.dashboard())));
        calls.on(ShareDashboard.class, DashboardCalls::share);
        calls.on(RenewShareToken.class, DashboardCalls::renewShareToken);
    }

    private static Future<List<Integer>> ids(LiveAccount account) {
        return Future.succeededFuture(
                account.dashboards().stream().map(LiveDashboard::id).toList());
    }

    private static Future<Document> list(LiveAccount account) {
        List<Supplier<JsonNode>> all =
                account.dashboards().stream().map(DashboardCalls::summary).toList();
        return Documents.aside(
                () -> new Document(all.stream().map(Supplier::get).toList().toString(), null, null));
    }

    private static Supplier<JsonNode> summary(LiveDashboard dashboard) {
        Dashboard model = dashboard.model();
        long online = dashboard.devices().stream().filter(LiveDevice::isOnline).count();
        return () -> model.settings()
                .spec()
                .tree()
                .put("id", model.id())
                .put("isActive", model.active())
                .put("createdAt", model.createdAt())
                .put("updatedAt", model.updatedAt())
                .put("widgetCount", model.widgets().size())
                .put("deviceCount", model.devices().size())
                .put("onlineCount", online);
    }

    private static Future<Document> read(LiveDashboard dashboard) {
        Snapshot snapshot = Snapshot.whole(dashboard);
        return Documents.of(dashboard, Integer.toString(dashboard.id()), () -> {
            ObjectNode json = new ProfileJson().dashboard(snapshot);
            // Only apps expect an empty list to be left out.
            List.of("widgets", "devices", "tags").forEach(json::withArrayProperty);
            return json;
        });
    }

    private static Future<Document> values(LiveDashboard dashboard) {
        Snapshot snapshot = Snapshot.whole(dashboard);
        return Documents.of(dashboard, () -> ValuesJson.of(snapshot));
    }

    private static Future<Document> create(LiveAccount account, CreateDashboard call) {
        ObjectNode given = parse(call.json()).put("isShared", false);
        Supplier<ObjectNode> withId = () -> given.hasNonNull("id")
                ? given
                : given.put(
                        "id", FreeIds.dashboard(account.dashboards().stream().map(LiveDashboard::model)));
        return account.editor().create(withId, true).compose(committed -> read(account.dashboard(Draft.idOf(given))));
    }

    /** Sharing has calls of its own, so that a stale or partial copy cannot let guests in or lock them out. */
    private static Future<Document> replace(LiveAccount account, ReplaceDashboard call) {
        ObjectNode given = Documents.withId(parse(call.json()), call.basis().dashboard());
        return Documents.edit(
                        account,
                        call.basis(),
                        (draft, current) -> draft.replaceContent(
                                given.put("isShared", current.settings().shared())))
                .compose(DashboardCalls::read);
    }

    private static Future<Document> adjust(LiveAccount account, AdjustDashboard call) {
        ObjectNode given = parse(call.json()).without("isShared");
        return Documents.edit(
                        account,
                        call.basis(),
                        (draft, current) -> draft.adjustSettings(
                                current.settings().spec().tree().setAll(given)))
                .compose(DashboardCalls::read);
    }

    private static Future<Document> delete(LiveAccount account, DeleteDashboard call) {
        return account.editor()
                .delete(call.basis().dashboard(), current -> Documents.requireVersion(call.basis(), current))
                .map(new Document("", null, null));
    }

    private static Future<Document> run(LiveAccount account, RunDashboard call) {
        LiveDashboard dashboard = account.dashboard(call.dashboard());
        Switches switches = switches(account);
        return (call.active() ? switches.start(dashboard) : switches.stop(dashboard))
                .compose(committed -> Documents.of(dashboard, summary(dashboard)));
    }

    private static Future<Document> share(LiveAccount account, ShareDashboard call) {
        LiveDashboard dashboard = account.dashboard(call.dashboard());
        Future<Void> hasToken =
                call.on() ? account.editor().edit(dashboard.id(), Draft::needShareToken) : Future.succeededFuture();
        return hasToken.compose(ready -> switches(account).share(dashboard, call.on()))
                .compose(committed -> sharing(dashboard));
    }

    private static Switches switches(LiveAccount account) {
        return new Switches(account, null, MessageId.API);
    }

    private static Future<Document> renewShareToken(LiveAccount account, RenewShareToken call) {
        return Documents.edit(account, Basis.any(call.dashboard()), (draft, current) -> draft.refreshShareToken())
                .compose(DashboardCalls::sharing);
    }

    private static Future<Document> sharing(LiveDashboard dashboard) {
        Dashboard model = dashboard.model();
        return Documents.of(
                dashboard,
                () -> JsonNodeFactory.instance
                        .objectNode()
                        .put("isShared", model.settings().shared())
                        .put("token", model.shareToken()));
    }

    private static ObjectNode parse(String json) {
        // What was read may be sent back, with the values and events that are not part of the dashboard's size.
        if (json.length() > Limits.APP_BODY) {
            throw Refusal.excessive("the dashboard is too large");
        }
        return Spec.parse(json);
    }
}
