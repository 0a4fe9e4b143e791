package io.pinrelay.session.calls;

import io.pinrelay.session.AccessWatch;
import io.pinrelay.session.Eraser;
import io.pinrelay.session.user.AccessChanged;
import io.pinrelay.session.user.DeleteAccount;

/** The calls about a user. */
public final class UserCalls {
    private UserCalls() {}

    public static void register(Calls calls, AccessWatch watch, Eraser eraser) {
        calls.onUnloaded(AccessChanged.class, watch::lookAt);
        calls.onUnloaded(DeleteAccount.class, eraser::delete);
    }
}
