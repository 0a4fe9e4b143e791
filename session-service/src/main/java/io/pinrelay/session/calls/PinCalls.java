package io.pinrelay.session.calls;

import io.pinrelay.session.Sessions;

/** The calls about pins. */
public final class PinCalls {
    private PinCalls() {}

    public static void register(Calls calls, Sessions sessions) {}
}
