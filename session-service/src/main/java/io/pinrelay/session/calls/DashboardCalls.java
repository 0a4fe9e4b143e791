package io.pinrelay.session.calls;

import io.pinrelay.session.Sessions;

/** The calls about dashboards. */
public final class DashboardCalls {
    private DashboardCalls() {}

    public static void register(Calls calls, Sessions sessions) {}
}
