package io.pinrelay.session.calls;

import io.pinrelay.session.Sessions;

/** The calls about connections. */
public final class DiagnosisCalls {
    private DiagnosisCalls() {}

    public static void register(Calls calls, Sessions sessions) {}
}
