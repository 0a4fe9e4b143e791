package io.pinrelay.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pinrelay.core.Hop;
import io.pinrelay.core.history.Recorder;
import io.pinrelay.core.history.Retention;
import io.pinrelay.core.history.Step;
import io.pinrelay.node.Foundation;
import io.pinrelay.node.Settings;
import io.pinrelay.node.process.Installation;
import io.pinrelay.node.process.Program;
import io.pinrelay.node.storage.TestDatabase;
import io.pinrelay.telemetry.Detour;
import io.pinrelay.telemetry.TelemetryService;
import io.pinrelay.telemetry.kafka.Publisher;
import io.pinrelay.telemetry.kafka.Topic;
import io.pinrelay.testkit.TestKafka;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Postgres, a broker, a processor in a process of its own, and a node's telemetry service whose minutes pass by hand.
 * Nobody asks for a chart and no outage is long enough for the node to store by itself, so all goes through Kafka.
 */
final class Plant implements AutoCloseable {
    static final int READINGS_PER_ROW = 6;

    final TestKafka kafka = new TestKafka().start();
    final TestDatabase postgres;
    final Program processor;

    private final Installation installation;
    private final Foundation foundation;
    private final Context loop;
    private final Recorder recorder;
    private final AtomicLong now = new AtomicLong(Step.HOUR.startOf(System.currentTimeMillis()));
    private final AtomicLong publishedRows = new AtomicLong();
    private final Random random = new Random(1);
    private long rows;
    private long total;

    Plant(Path folder) throws IOException {
        postgres = new TestDatabase(folder.resolve("database"));
        foundation = new Foundation(Settings.of(Map.of("PINRELAY_DATABASE_URL", postgres.setting())));
        installation = new Installation(folder.resolve("processor"))
                .with("PINRELAY_DATABASE_URL", postgres.setting())
                .with("PINRELAY_KAFKA", kafka.servers());
        processor = installation.run("processor");
        processor.awaitOutput("The processor is (running)");

        Publisher publisher = new Publisher(new Topic(kafka.settings(), postgres.sql("select id from node.cluster")));
        publisher.deployOn(foundation.vertx()).await();
        TelemetryService service = new TelemetryService(
                foundation.database(2, Duration.ofSeconds(60)),
                Retention.FOREVER,
                folder.resolve("spool"),
                () -> Instant.ofEpochMilli(now.get()),
                new Detour(batch -> publisher
                        .publish(batch)
                        .onSuccess(
                                done -> publishedRows.addAndGet(batch.getRows().getCountCount()))));
        foundation.vertx().deployVerticle(service).await();
        loop = foundation.vertx().getOrCreateContext();
        recorder =
                Hop.to(loop, () -> Future.succeededFuture(service.recorder())).await();
    }

    /** A row for each series, and then the minute is over. */
    void sendAMinute(int series, int perAccount) {
        Hop.to(loop, () -> {
                    for (long sensor = 0; sensor < series; sensor++) {
                        long account = sensor / perAccount + 1;
                        Recorder.Series pin = recorder.open(account, account << 34 | sensor % perAccount);
                        for (int i = 0; i < READINGS_PER_ROW; i++) {
                            int value = random.nextInt(1_000);
                            pin.record(value, now.get() + i * 10_000L + random.nextInt(10_000));
                            total += value;
                        }
                    }
                    return Future.succeededFuture();
                })
                .await();
        rows += series;
        now.addAndGet(Step.MINUTE.millis());
    }

    void awaitPublished() {
        until(() -> publishedRows.get() >= rows);
    }

    /** Waits until the processor has stored this many messages in all. */
    void awaitOffsets(long messages) {
        until(() -> offsets() >= messages);
    }

    /** The process id of the processor's connection, once that waits for a lock on the offsets. */
    long awaitHeldUpBackend() {
        String waiting =
                "select coalesce(max(pid), 0) from pg_locks where relation = 'telemetry.offsets'::regclass and not granted";
        until(() -> number(waiting) > 0);
        return number(waiting);
    }

    long offsets() {
        return number("select coalesce(sum(next_offset), 0) from telemetry.offsets");
    }

    /** Waits until the node has seen all of its batches arrive. */
    void awaitSettled() {
        awaitPublished();
        until(() -> number("select count(*) from telemetry.inbox") >= rows
                && number("select count(*) from telemetry.receipts") == 0);
    }

    /** Returns how many readings there were. */
    long assertExact() {
        assertThat(postgres.sql("select sum(count) || ' ' || sum(sum)::bigint from telemetry.minutes"))
                .isEqualTo(rows * READINGS_PER_ROW + " " + total);
        return rows * READINGS_PER_ROW;
    }

    @Override
    public void close() throws IOException {
        installation.close();
        foundation.close();
        kafka.close();
        postgres.close();
    }

    private long number(String sql) {
        return Long.parseLong(postgres.sql(sql));
    }

    private static void until(Callable<Boolean> condition) {
        await().atMost(Duration.ofMinutes(3)).until(condition);
    }
}
