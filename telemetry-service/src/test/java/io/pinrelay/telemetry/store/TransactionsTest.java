package io.pinrelay.telemetry.store;

import static io.pinrelay.testkit.Patience.await;

import io.pinrelay.core.storage.Database;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class TransactionsTest extends StoreFixture {
    @Test
    void aProcessThatFreezesLosesItsLocksLongBeforeItsPoolsTimeOut(Vertx vertx) {
        Database patient = new Database(vertx, postgres.options(), 1, Duration.ofHours(1));
        Promise<Void> locked = Promise.promise();
        Future<Void> frozen = Promise.<Void>promise().future();
        Transactions.holdingLocks(
                patient,
                transaction -> transaction
                        .query("SELECT FROM pg_advisory_xact_lock(1)")
                        .execute()
                        .onSuccess(taken -> locked.complete())
                        .compose(taken -> frozen));
        done(locked.future());

        await().until(() -> postgres.number("SELECT pg_try_advisory_xact_lock(1)::integer") == 1);
    }
}
