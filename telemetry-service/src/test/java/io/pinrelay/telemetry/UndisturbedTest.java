package io.pinrelay.telemetry;

import static io.pinrelay.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import io.pinrelay.core.history.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** What tests beside these would spoil: a count of the whole server's transactions, and a time limit. */
@Isolated
class UndisturbedTest extends ServiceFixture {
    @Test
    void anIdleNodeWritesNothing() throws IOException {
        Node node = start();
        // The janitor's first tick makes today's partitions.
        await().until(() -> postgres.number("SELECT count(*) FROM pg_inherits") > 0);
        byte[] before = Files.readAllBytes(spool);
        String nextTransaction = "SELECT pg_snapshot_xmax(pg_current_snapshot())::text::bigint";
        long transactions = postgres.number(nextTransaction);

        for (int minute = 0; minute < 3; minute++) {
            advance(MINUTE);
            node.latest(PIN, Step.MINUTE);
        }

        assertThat(Files.readAllBytes(spool)).isEqualTo(before);
        assertThat(postgres.number(nextTransaction)).isEqualTo(transactions);
    }

    @Test
    void aStopDoesNotWaitOutAFrozenPostgres() {
        Node node = start();
        node.record(PIN, 10, 20);

        postgres.holding("LOCK TABLE telemetry.origins", () -> assertTimeout(Duration.ofSeconds(6), node::stop));

        start();
        assertThat(readingsIn("minutes")).isEqualTo(2);
    }
}
