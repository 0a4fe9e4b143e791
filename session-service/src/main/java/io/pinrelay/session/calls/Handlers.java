package io.pinrelay.session.calls;

import io.pinrelay.session.AccessWatch;
import io.pinrelay.session.Eraser;
import io.pinrelay.session.Sessions;
import io.pinrelay.session.user.AccessChanged;
import io.pinrelay.session.user.DeleteAccount;

/** Who serves the calls that a node knows. */
public final class Handlers {
    private Handlers() {}

    public static void register(Calls calls, Sessions sessions, AccessWatch watch, Eraser eraser) {
        calls.onUnloaded(AccessChanged.class, watch::lookAt);
        calls.onUnloaded(DeleteAccount.class, eraser::delete);
        DashboardCalls.register(calls);
        PartCalls.register(calls);
        DiagnosisCalls.register(calls);
        new HistoryCalls(sessions.telemetry()).register(calls);

        Turnstile turnstile = new Turnstile(sessions);
        PinCalls.register(calls, turnstile);
        DeviceCalls.register(calls, turnstile);
        LegacyCalls.register(calls, turnstile);
        ExportCalls.register(calls, turnstile);
    }
}
