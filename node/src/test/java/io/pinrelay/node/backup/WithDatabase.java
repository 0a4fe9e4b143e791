package io.pinrelay.node.backup;

import static io.pinrelay.testkit.Patience.await;

import io.pinrelay.node.storage.DatabaseUrl;
import io.pinrelay.node.storage.Migrations;
import io.pinrelay.testkit.TestPostgres;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a migrated database with an account and two days of history, and no node. */
abstract class WithDatabase {
    static final String FIRST_DAY = "telemetry.minute_chunks_19700101";
    static final String SECOND_DAY = "telemetry.minute_chunks_19700102";

    final TestPostgres database = new TestPostgres(Migrations.SCHEMAS.toArray(String[]::new));
    final DatabaseUrl url = Site.url(database);

    @TempDir
    Path folder;

    Path file;

    @BeforeEach
    void fill() {
        file = folder.resolve("relay.backup");
        addAccount("first@example.com");
        database.execute("""
                insert into session.dashboard (account, id, document) values (1, 1, '{}');
                select telemetry.make_partition('minute_chunks', 0, 86400000),
                       telemetry.make_partition('minute_chunks', 86400000, 86400000 * 2);
                insert into telemetry.minute_chunks (series, start, last_time, count, sum, min, max, last)
                select 1, n * 864000, array[n * 864000], '{1}', array[n / 3::float8], '{4.9e-324}',
                       '{1.7976931348623157e308}', '{-0}'
                from generate_series(0, 199) n""");
    }

    void addAccount(String email) {
        database.execute("insert into session.account (email, app_name, password_hash, admin) values ('" + email
                + "', 'Blynk', 'hash', false)");
    }

    /** Starts some work, and returns once a statement of it that starts like this waits for a lock. */
    CompletableFuture<Void> startUntilBlocked(String statement, Runnable work) {
        CompletableFuture<Void> running = CompletableFuture.runAsync(work, task -> new Thread(task).start());
        await().until(() -> running.isDone() || database.waitsOn(statement));
        if (running.isDone()) {
            running.join();
            throw new AssertionError("It never waited");
        }
        return running;
    }
}
