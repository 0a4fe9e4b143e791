package io.pinrelay.session.calls;

import io.pinrelay.core.InTurn;
import io.pinrelay.core.account.Accounts;
import io.pinrelay.core.account.Call;
import io.pinrelay.core.account.DeviceRef;
import io.pinrelay.core.account.HistoryCall.FindSeries;
import io.pinrelay.core.history.Source;
import io.pinrelay.core.history.Span;
import io.pinrelay.core.history.Step;
import io.pinrelay.core.history.Telemetry;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.calls.Turnstile.Visit;
import io.pinrelay.session.live.LiveAccount;
import io.pinrelay.session.live.LiveDashboard;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Opens the history downloads of the HTTP device APIs. */
public final class ExportCalls {
    public static final Duration LINK_LIFE = Duration.ofHours(1);

    private static final int LATEST_MINUTES = 43_200;

    /** What a download costs for each of its pins, in messages: about the pages of a month. */
    private static final int PIN_COST = 25;

    /** What is to be downloaded: the series that have readings in the span. */
    public record Export(long account, int dashboard, int device, Span span, List<Source.Series> series) {}

    /** A pin's last minutes with readings, however old they are. */
    public record OpenLatest(DeviceRef device, String pin) implements Call<Export> {}

    /** The time up to now, of one pin or of all. */
    public record OpenRecent(DeviceRef device, @Nullable String pin, Step step, long millis) implements Call<Export> {}

    /** What a link asks for, with the text that was signed for it. */
    public record OpenLink(
            int dashboard, int device, @Nullable String pin, Span span, String text, String signature)
            implements Call<Export> {}

    private final Turnstile turnstile;
    private final Accounts accounts;
    private final Telemetry telemetry;

    private ExportCalls(Turnstile turnstile) {
        this.turnstile = turnstile;
        accounts = turnstile.sessions().accounts();
        telemetry = turnstile.sessions().telemetry();
    }

    static void register(Calls calls, Turnstile turnstile) {
        ExportCalls exports = new ExportCalls(turnstile);
        calls.on(OpenLatest.class, exports::openLatest);
        calls.on(OpenRecent.class, exports::openRecent);
        calls.on(OpenLink.class, exports::openLink);
    }

    public static Refusal deadLink() {
        return new Refusal(Status.NO_DATA, Refusal.Kind.FORBIDDEN, "the link has expired, or is not valid");
    }

    private Future<Export> openLatest(LiveAccount account, OpenLatest call) {
        Visit visit = turnstile.pass(account, call.device());
        long series = visit.device().model().series().of(visit.device().keeper(visit.pin(call.pin())));
        return telemetry
                .latest(List.of(series), Step.MINUTE, 1, LATEST_MINUTES - 1)
                .map(found -> found.getFirst().isEmpty()
                        ? 0
                        : found.getFirst().getFirst().time())
                .compose(
                        from -> open(account, call.device(), call.pin(), new Span(Step.MINUTE, from, visit.now() + 1)));
    }

    private Future<Export> openRecent(LiveAccount account, OpenRecent call) {
        long now = turnstile.now(account);
        Span span = new Span(call.step(), call.step().startOf(now - call.millis()), now + 1);
        return open(account, call.device(), call.pin(), span);
    }

    private Future<Export> openLink(LiveAccount account, OpenLink call) {
        String token = account.dashboards().stream()
                .map(LiveDashboard::model)
                .filter(dashboard -> dashboard.id() == call.dashboard())
                .flatMap(dashboard -> dashboard.findDevice(call.device()).stream())
                .flatMap(device -> Optional.ofNullable(device.token()).stream())
                .filter(key -> Signature.holds(key, call.text(), call.signature()))
                .findFirst()
                .orElseThrow(ExportCalls::deadLink);
        if (turnstile.now(account) >= call.span().to() + LINK_LIFE.toMillis()) {
            throw deadLink();
        }
        return open(account, DeviceRef.byToken(token), call.pin(), call.span());
    }

    private Future<Export> open(LiveAccount account, DeviceRef ref, @Nullable String pin, Span span) {
        Visit visit = turnstile.pass(account, ref);
        int dashboard = visit.device().dashboard().id();
        int device = visit.device().model().id();
        return accounts.call(account.id(), new FindSeries(dashboard, device, pin, span.step()))
                .map(found -> found.sources().getFirst().pins())
                .compose(series -> {
                    visit.spend(PIN_COST * series.size());
                    return withReadings(series, span);
                })
                .map(series -> new Export(account.id(), dashboard, device, span, series));
    }

    private Future<List<Source.Series>> withReadings(List<Source.Series> candidates, Span span) {
        List<Source.Series> found = new ArrayList<>();
        return InTurn.each(
                        candidates,
                        series -> telemetry
                                .range(series.id(), span.step(), span.from(), span.to(), 1)
                                .map(first -> !first.isEmpty() && found.add(series))
                                .mapEmpty())
                .map(found);
    }
}
