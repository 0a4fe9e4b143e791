package io.pinrelay.job.store;

import static io.pinrelay.core.jobs.Job.WorkCase.MAIL;
import static io.pinrelay.core.jobs.Job.WorkCase.PUSH;
import static io.pinrelay.job.Samples.NOON;
import static io.pinrelay.job.Samples.mail;
import static io.pinrelay.job.Samples.push;
import static io.pinrelay.job.Samples.sms;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.storage.Database;
import io.pinrelay.testkit.TestPostgres;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class OutboxTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static final UUID ONE = UUID.randomUUID();
    private static final UUID OTHER = UUID.randomUUID();

    private final TestPostgres postgres = new TestPostgres("job");
    private Instant now = NOON;
    private Database database;
    private Outbox outbox;

    @BeforeEach
    void open(Vertx vertx) {
        database = new Database(vertx, postgres.options(), 1, Duration.ofSeconds(30));
        outbox = new Outbox(database, () -> now);
    }

    @Test
    void leasesOnlyDueJobsOfTheKindsAskedFor() {
        Job first = push(1, "a");
        Job second = mail(2, "b");
        Job later = push(1, "c").toBuilder()
                .setNotBefore(NOON.plus(MINUTE).toEpochMilli())
                .build();
        outbox.add(List.of(first, later, sms(1, "d"), second, first)).await();

        assertEquals(List.of(first, second), jobs(lease(ONE, 10)));
        assertEquals(List.of(), lease(OTHER, 10));
        assertEquals(
                List.of(later),
                jobs(outbox.lease(OTHER, Set.of(PUSH), 10, MINUTE, MINUTE).await()));
    }

    @Test
    void aLeaseLastsUntilItRunsOutOrIsReleased() {
        outbox.add(List.of(push(1, "a"), push(1, "b"), push(1, "c"))).await();
        List<Long> keys = keys(lease(ONE, 10));
        outbox.extend(ONE, keys.subList(0, 2), MINUTE.multipliedBy(2)).await();
        outbox.release(OTHER, keys).await();
        outbox.release(ONE, keys.subList(0, 1)).await();
        assertEquals(keys.subList(0, 1), keys(lease(OTHER, 10)));

        now = now.plus(MINUTE);
        assertEquals(List.of(keys.get(0), keys.get(2)), keys(lease(OTHER, 10)));
        assertEquals(keys.subList(1, 2), outbox.extend(ONE, keys, MINUTE).await());
    }

    @Test
    void finishingTwiceLogsOnce() {
        outbox.add(List.of(push(1, "zero\0and\nline"))).await();
        List<Long> keys = keys(lease(ONE, 1));
        outbox.finish(keys, Outcome.HANDED_OFF, "to Sidekiq").await();
        outbox.finish(keys, Outcome.HANDED_OFF, "to Sidekiq").await();

        assertEquals(
                List.of("zero and line"),
                log().stream().map(DeliveryLog.Entry::summary).toList());
        assertEquals(0, postgres.number("select count(*) from job.outbox"));
    }

    @Test
    void theLogKeepsTheNewestOfEachKind() {
        outbox.add(List.of(mail(1, "alarm"))).await();
        outbox.add(IntStream.range(0, 5000).mapToObj(n -> push(1, "n" + n)).toList())
                .await();
        for (List<Leased> batch = lease(ONE, 500); !batch.isEmpty(); batch = lease(ONE, 500)) {
            outbox.finish(keys(batch), Outcome.SENT, "").await();
        }

        List<String> summaries = log().stream().map(DeliveryLog.Entry::summary).toList();
        assertTrue(summaries.size() <= 3 * DeliveryLog.KEPT, summaries.size() + " entries");
        assertTrue(summaries.containsAll(List.of("alarm (to owner@example.com)", "n4999", "n4900")));
    }

    private List<Leased> lease(UUID holder, int most) {
        return outbox.lease(holder, Set.of(MAIL, PUSH), most, MINUTE, Duration.ZERO)
                .await();
    }

    private List<DeliveryLog.Entry> log() {
        return DeliveryLog.read(database::query, 1, 10_000).await();
    }

    private static List<Job> jobs(List<Leased> leased) {
        return leased.stream().map(Leased::job).toList();
    }

    private static List<Long> keys(List<Leased> leased) {
        return leased.stream().map(Leased::key).toList();
    }
}
