package io.pinrelay.session.calls;

import io.pinrelay.session.Sessions;

/** The calls about a user. */
public final class UserCalls {
    private UserCalls() {}

    public static void register(Calls calls, Sessions sessions) {}
}
