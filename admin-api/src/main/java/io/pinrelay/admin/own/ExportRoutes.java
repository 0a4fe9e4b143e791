package io.pinrelay.admin.own;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.pinrelay.admin.api.ApiRequest;
import io.pinrelay.admin.api.Operations;
import io.pinrelay.admin.api.Routes;
import io.pinrelay.core.InTurn;
import io.pinrelay.core.account.Call;
import io.pinrelay.core.account.Caller;
import io.pinrelay.core.account.DashboardCall.ListDashboardIds;
import io.pinrelay.core.account.DashboardCall.ReadAllValues;
import io.pinrelay.core.account.DashboardCall.ReadDashboard;
import io.pinrelay.core.account.Document;
import io.pinrelay.core.account.HistoryCall.FindSeries;
import io.pinrelay.core.history.Span;
import io.pinrelay.core.history.Step;
import io.pinrelay.core.jobs.Notifier;
import io.pinrelay.protocol.Refusal;
import io.vertx.core.Future;
import java.util.List;
import java.util.Locale;

/** All of a user's data as one zip. */
record ExportRoutes(Home home, Notifier notifier, AtOnce downloads) implements Routes {
    private static final ObjectMapper JSON = new ObjectMapper();

    @Override
    public List<String> parts() {
        return List.of("export.yaml");
    }

    @Override
    public void register(Operations on) {
        on.raw("exportData", downloads.of(this::export));
    }

    private Future<Void> export(ApiRequest request) {
        Caller caller = request.caller();
        Zip zip = new Zip(new Download(request.response(), "application/zip").saveAs("pinrelay-export.zip"));
        return request.audit("user.export", caller.label())
                .compose(noted -> file(zip, "account.json", caller))
                .compose(written -> notifier.channels(caller.account()))
                .compose(channels -> file(zip, "notifications/channels.json", channels))
                .compose(written -> notifier.log(caller.account(), Integer.MAX_VALUE))
                .compose(log -> file(zip, "notifications/log.json", log))
                .compose(written -> home.call(request, new ListDashboardIds()))
                .compose(ids -> InTurn.each(ids, id -> dashboard(request, zip, id)))
                .compose(written -> zip.end());
    }

    private Future<Void> dashboard(ApiRequest request, Zip zip, int id) {
        String folder = "dashboards/" + id + "/";
        return document(request, zip, folder + "dashboard.json", new ReadDashboard(id))
                .compose(written -> document(request, zip, folder + "values.json", new ReadAllValues(id)))
                .compose(
                        written -> InTurn.each(List.of(Step.values()), step -> history(request, zip, folder, id, step)))
                .recover(cause -> wasDeleted(cause) ? Future.succeededFuture() : Future.failedFuture(cause));
    }

    private Future<Void> history(ApiRequest request, Zip zip, String folder, int dashboard, Step step) {
        HistoryReader history = new HistoryReader(home, request);
        return history.find(new FindSeries(dashboard, null, null, step))
                .compose(sources -> zip.begin(folder + step.name().toLowerCase(Locale.ROOT) + "s.csv")
                        .compose(begun -> history.writeCsv(sources, new Span(step, 0, Long.MAX_VALUE), zip)));
    }

    private Future<Void> document(ApiRequest request, Zip zip, String name, Call<Document> call) {
        return home.call(request, call).compose(document -> zip.file(name, document::json));
    }

    private static Future<Void> file(Zip zip, String name, Object value) {
        return zip.file(name, () -> JSON.<JsonNode>valueToTree(value).toPrettyString());
    }

    private static boolean wasDeleted(Throwable cause) {
        return cause instanceof Refusal refusal && refusal.kind() == Refusal.Kind.MISSING;
    }
}
