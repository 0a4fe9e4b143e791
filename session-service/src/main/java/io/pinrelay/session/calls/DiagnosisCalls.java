package io.pinrelay.session.calls;

import static io.vertx.core.Future.succeededFuture;

import io.netty.util.NetUtil;
import io.pinrelay.core.account.Call;
import io.pinrelay.core.account.ListConnections;
import io.pinrelay.core.account.ListVisits;
import io.pinrelay.session.Sessions;
import io.pinrelay.session.link.Loop;
import io.pinrelay.session.live.LiveDevice;
import io.pinrelay.session.live.Peer;
import io.pinrelay.session.live.Roll;
import io.pinrelay.session.store.Visit;

/** The calls about connections. */
public final class DiagnosisCalls {
    /** From the node that a device came to, to its home. */
    record NoteRedirect(String token, String address, String transport, long time) implements Call<Boolean> {}

    private DiagnosisCalls() {}

    public static void register(Calls calls, Sessions sessions) {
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

    /** Tells a device's home that its login was answered with a redirect: one that cannot follow never gets there. */
    public static void noteRedirect(Sessions sessions, Loop loop, Peer device, String token) {
        if (loop.traffic().mayNoteRedirect(loop.now())) {
            NoteRedirect note = new NoteRedirect(
                    token, NetUtil.toAddressString(device.origin().client()), device.transport(), device.connectedAt());
            sessions.tokens()
                    .accountOf(token, false)
                    .onSuccess(account -> sessions.accounts().call(account, note));
        }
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
