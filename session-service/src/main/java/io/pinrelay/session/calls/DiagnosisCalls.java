package io.pinrelay.session.calls;

import static io.vertx.core.Future.succeededFuture;

import io.pinrelay.core.account.ListConnections;
import io.pinrelay.core.account.ListVisits;
import io.pinrelay.session.device.NoteRedirect;
import io.pinrelay.session.live.LiveDevice;
import io.pinrelay.session.live.Roll;
import io.pinrelay.session.store.Visit;

/** The calls about connections. */
final class DiagnosisCalls {
    private DiagnosisCalls() {}

    static void register(Calls calls) {
        calls.on(ListConnections.class, (account, call) -> succeededFuture(Roll.of(account)));
        calls.on(
                ListVisits.class,
                (account, call) ->
                        succeededFuture(account.dashboard(call.dashboard()).device(call.device()).visits().stream()
                                .map(DiagnosisCalls::explain)
                                .toList()));
        calls.on(NoteRedirect.class, (account, call) -> {
            LiveDevice device = account.deviceWith(call.token());
            if (device != null) {
                device.redirected(call.address(), call.transport(), call.time());
            }
            return succeededFuture(device != null);
        });
    }

    private static ListVisits.Visit explain(Visit visit) {
        return new ListVisits.Visit(
                visit.getConnectedAt(),
                visit.getEndedAt() == 0 ? null : visit.getEndedAt(),
                visit.getAddress(),
                visit.getTransport(),
                visit.getLibrary().isEmpty() ? null : visit.getLibrary(),
                visit.getReason().isEmpty() ? null : visit.getReason(),
                visit.getDroppedFrames(),
                visit.getRepeats() + 1,
                visit.getRepeats() == 0 ? visit.getConnectedAt() : visit.getFirstConnectedAt(),
                Advice.on(visit));
    }
}
