package io.pinrelay.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.core.account.RefusedLogins.Entry;
import io.pinrelay.core.account.RefusedLogins.Reason;
import io.pinrelay.core.net.Origin;
import io.pinrelay.core.storage.Database;
import io.pinrelay.session.store.RefusalLog;
import io.pinrelay.testkit.TestPostgres;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class RefusalLogTest {
    private static final int KEPT = 1_000;

    private final TestPostgres postgres = new TestPostgres("session");
    private RefusalLog log;
    private volatile long now;

    @BeforeEach
    void start(Vertx vertx) {
        log = new RefusalLog(
                new Database(vertx, postgres.options(), 1, Duration.ofSeconds(10)),
                "pi",
                () -> Instant.ofEpochMilli(now));
        vertx.deployVerticle(log).await();
    }

    @Test
    void aFloodIsCountedInFewRowsAndWaitsForPostgres() throws Exception {
        postgres.goDown();
        for (int address = 0; address < 20_000; address++) {
            log.add(from(address), "tcp", Reason.INVALID_TOKEN);
        }
        assertThatThrownBy(() -> log.recent(1).await()).isInstanceOf(Exception.class);
        postgres.comeBack();

        List<Entry> entries = log.recent(KEPT).await();

        assertThat(entries).hasSizeLessThanOrEqualTo(101);
        assertThat(entries.get(0).address()).isNull();
        assertThat(entries.stream().mapToLong(Entry::times).sum()).isEqualTo(20_000);
    }

    @Test
    void theTableKeepsTheNewestAndARepeatRenewsItsRow() throws Exception {
        for (int address = 1; address <= KEPT + 100; address++) {
            now = address;
            log.add(from(address), "tcp", Reason.INVALID_TOKEN);
            if (address % 25 == 0) {
                log.add(from(0), "tls", Reason.UNAVAILABLE);
                log.recent(1).await();
            }
        }

        List<Entry> entries = log.recent(2 * KEPT).await();

        assertThat(entries).hasSize(KEPT);
        assertThat(entries.get(0)).isEqualTo(new Entry(1_100, 25, 44, "pi", "10.0.0.0", "tls", "unavailable"));
        assertThat(entries.get(KEPT - 1).time()).isEqualTo(102);
    }

    private static Origin from(int number) throws UnknownHostException {
        InetAddress client = InetAddress.getByAddress(new byte[] {10, 0, (byte) (number >> 8), (byte) number});
        return new Origin(client, InetAddress.getLoopbackAddress(), false);
    }
}
