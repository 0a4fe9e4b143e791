package io.pinrelay.session.user;

import io.pinrelay.core.account.Accounts;
import io.pinrelay.core.account.Call;
import io.vertx.core.Future;
import java.util.concurrent.TimeUnit;

/** Has the home read the account's credential again now, and not at its next look. */
public record AccessChanged() implements Call<Void> {
    private static final int PATIENCE_SECONDS = 3;

    /** It never fails: the change stands, and a home that is out of reach will find it in Postgres. */
    static Future<Void> tell(Accounts accounts, long account) {
        return accounts.call(account, new AccessChanged())
                .timeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
                .otherwiseEmpty();
    }
}
