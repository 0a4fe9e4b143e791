package io.pinrelay.admin.own;

import static io.pinrelay.admin.own.Home.dashboard;
import static io.pinrelay.admin.own.Home.device;

import io.pinrelay.admin.api.ApiRequest;
import io.pinrelay.admin.api.Operations;
import io.pinrelay.admin.api.Routes;
import io.pinrelay.core.account.HistoryCall.EraseHistory;
import io.pinrelay.core.account.HistoryCall.FindSeries;
import io.pinrelay.core.history.Digits;
import io.pinrelay.core.history.Rollup;
import io.pinrelay.core.history.Source;
import io.pinrelay.core.history.Span;
import io.pinrelay.core.history.Step;
import io.pinrelay.protocol.Refusal;
import io.vertx.core.Future;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Reading history, as JSON or CSV, and erasing it. */
record HistoryRoutes(Home home, AtOnce downloads) implements Routes {
    @Override
    public List<String> parts() {
        return List.of("history.yaml");
    }

    @Override
    public void register(Operations on) {
        on.raw("readHistory", this::json);
        on.raw("downloadPinHistory", downloads.of(request -> csv(request, device(request), request.text("pin"))));
        on.raw("downloadDeviceHistory", downloads.of(request -> csv(request, device(request), null)));
        on.raw("downloadDashboardHistory", downloads.of(request -> csv(request, null, null)));
        on.json("erasePinHistory", request -> erase(request, request.text("pin")));
        on.json("eraseDeviceHistory", request -> erase(request, null));
    }

    private Future<Void> json(ApiRequest request) {
        Span span = span(request);
        HistoryReader history = new HistoryReader(home, request);
        Download download = new Download(request.response(), "application/json");
        AtomicBoolean begun = new AtomicBoolean();
        return history.find(new FindSeries(dashboard(request), device(request), request.text("pin"), span.step()))
                .compose(sources -> span.read(
                        history,
                        onlySeries(sources).id(),
                        page -> download.write(() -> elements(begun.getAndSet(true) ? ',' : '[', page))))
                .compose(written -> download.end(begun.get() ? "]\n" : "[]\n"));
    }

    private Future<Void> csv(ApiRequest request, @Nullable Integer device, @Nullable String pin) {
        Span span = span(request);
        HistoryReader history = new HistoryReader(home, request);
        return history.find(new FindSeries(dashboard(request), device, pin, span.step()))
                .compose(sources -> {
                    String name = "history-" + dashboard(request)
                            + (device == null ? "" : "-" + device)
                            + (pin == null ? "" : "-" + onlySeries(sources).pin());
                    Download download =
                            new Download(request.response(), "text/csv; charset=utf-8").saveAs(name + ".csv");
                    return history.writeCsv(sources, span, download).compose(written -> download.end(""));
                });
    }

    private Future<Void> erase(ApiRequest request, @Nullable String pin) {
        return home.call(request, new EraseHistory(dashboard(request), device(request), pin))
                .compose(erased ->
                        request.audit("history.erase", Home.deviceName(request) + (pin == null ? "" : ", pin " + pin)));
    }

    private static Source.Series onlySeries(List<Source> sources) {
        return sources.getFirst().pins().getFirst();
    }

    /** It begins with the interval that holds {@code from}, or "the last hour" would lack today's. */
    private static Span span(ApiRequest request) {
        Step step = Step.valueOf(request.text("step").toUpperCase(Locale.ROOT));
        long from = request.number("from");
        long to = request.has("to") ? request.number("to") : Long.MAX_VALUE;
        if (to < from) {
            throw Refusal.illegal("to is earlier than from");
        }
        return new Span(step, step.startOf(from), to);
    }

    private static String elements(char before, List<Rollup> page) {
        StringBuilder json = new StringBuilder(page.size() * 100);
        for (Rollup rollup : page) {
            json.append(json.isEmpty() ? before : ',');
            json.append("{\"time\":").append(rollup.time());
            json.append(",\"count\":").append(rollup.count());
            Digits.append(json.append(",\"mean\":"), rollup.mean());
            Digits.append(json.append(",\"min\":"), rollup.min());
            Digits.append(json.append(",\"max\":"), rollup.max());
            Digits.append(json.append(",\"last\":"), rollup.last());
            json.append('}');
        }
        return json.toString();
    }
}
