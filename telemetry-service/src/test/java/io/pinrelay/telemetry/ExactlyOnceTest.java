package io.pinrelay.telemetry;

import static io.pinrelay.testkit.Patience.await;
import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.Hop;
import io.pinrelay.core.history.Recorder;
import io.pinrelay.core.history.Rollup;
import io.pinrelay.core.history.Step;
import io.pinrelay.core.storage.Database;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.internal.VertxInternal;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random readings go through a node that is killed, loses Postgres and has Kafka switched on and off. The topic is a
 * list that loses, repeats and reorders at will, and whose messages come again for ever. The seed fixes what is done,
 * and nothing waits for a flush, so each blow lands wherever the flush happens to be.
 */
class ExactlyOnceTest extends ServiceFixture {
    private static final int STEPS = 250;

    private record Reading(long series, long time, double value) {}

    private record Cell(long series, long time) {}

    private final List<Reading> readings = new ArrayList<>();
    private final Set<Long> times = new HashSet<>();
    private final List<byte[]> topic = new CopyOnWriteArrayList<>();
    private final List<Future<?>> processors = new ArrayList<>();
    private volatile boolean brokerDown;
    private Random random;
    private Run run;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void theRollupsEqualAPlainRecomputation(long seed) {
        random = new Random(seed);
        run = new Run(true);
        for (int step = 0; step < STEPS; step++) {
            takeAStep();
        }
        brokerDown = false;
        restart(false);
        await().ignoreExceptions()
                .until(() -> done(run.call(run.pipeline::flushAll).map(true)));
        restart(false);
        done(run.call(run.pipeline::flushAll));
        await().until(() -> postgres.number("SELECT count(*) FROM telemetry.origins") == 0);
        process(List.copyOf(topic));
        done(Future.all(processors));
        run.kill();

        for (Step step : Step.values()) {
            Map<Cell, Rollup> stored = done(database.transaction(client -> stored(client, step)));
            assertThat(stored).isEqualTo(recomputed(step));
        }
        assertThat(postgres.number("SELECT count(*) FROM telemetry.receipts")).isZero();
    }

    private void takeAStep() {
        switch (random.nextInt(20)) {
            case 0, 1, 2, 3, 4 -> run.record();
            case 5, 6, 7 -> {
                advance(random.nextInt(10) == 0 ? -random.nextLong(2 * HOUR) : random.nextLong(HOUR));
                run.tick();
            }
            case 8, 9, 10, 11 -> process(someOfTheTopic());
            case 12 -> run.call(() -> run.pipeline.catchUpTo(Step.MINUTE.startOf(now)));
            case 13 -> topic.removeAll(someOfTheTopic());
            case 14 -> brokerDown = random.nextInt(3) == 0;
            case 15 ->
                postgres.execute(
                        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database()"
                                + " AND usename <> 'postgres'");
            case 16 -> restart(random.nextInt(3) > 0);
            default -> assertAQuerySeesEachReadingOnce(anySeries());
        }
    }

    private void restart(boolean withKafka) {
        run.kill();
        run = new Run(withKafka);
    }

    /** Mostly of the newest, as a processor would read them. */
    private List<byte[]> someOfTheTopic() {
        Random choice = new Random(random.nextLong());
        List<byte[]> all = List.copyOf(topic);
        return choice.ints(all.isEmpty() ? 0 : 12)
                .mapToObj(_ -> all.get(
                        all.size() - 1 - choice.nextInt(Math.min(all.size(), choice.nextBoolean() ? 10 : 1_000))))
                .toList();
    }

    private void process(List<byte[]> messages) {
        Origins origins = new Origins(database);
        List<Shares.Decoded> shares = messages.stream().map(Shares::decode).toList();
        processors.add(database.transaction(transaction -> origins.add(transaction, shares)));
    }

    private void assertAQuerySeesEachReadingOnce(long series) {
        Lookout lookout = new Lookout(run.context, run.pipeline, run.journal, run.disk);
        long seen =
                done(database.transaction(snapshot -> snapshot.query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                        .execute()
                        .compose(set -> lookout.missingFrom(snapshot, series))
                        .compose(missing -> snapshot.preparedQuery(
                                        "SELECT coalesce(sum(count), 0)::bigint FROM telemetry.days WHERE series = $1")
                                .execute(Tuple.of(series))
                                .map(rows -> rows.iterator().next().getLong(0) + Tally.readingsIn(missing)))));

        assertThat(seen)
                .isEqualTo(readings.stream()
                        .filter(reading -> reading.series() == series)
                        .count());
    }

    private long anySeries() {
        return random.nextLong(1, 5) << 10 | random.nextInt(2);
    }

    private Map<Cell, Rollup> recomputed(Step step) {
        return readings.stream()
                .collect(groupingBy(
                        reading -> new Cell(reading.series(), reading.time() / step.millis() * step.millis())))
                .entrySet()
                .stream()
                .collect(toMap(Map.Entry::getKey, cell -> {
                    DoubleSummaryStatistics all =
                            cell.getValue().stream().mapToDouble(Reading::value).summaryStatistics();
                    double last = cell.getValue().stream()
                            .max(comparingLong(Reading::time))
                            .orElseThrow()
                            .value();
                    return new Rollup(
                            cell.getKey().time(), all.getCount(), all.getSum(), all.getMin(), all.getMax(), last);
                }));
    }

    private static Future<Map<Cell, Rollup>> stored(SqlClient client, Step step) {
        String table = step.name().toLowerCase(Locale.ROOT) + "s";
        return client.query("SELECT series, time, count, sum, min, max, last FROM telemetry." + table)
                .execute()
                .map(rows -> rows.stream()
                        .collect(toMap(
                                row -> new Cell(row.getLong(0), row.getLong(1)),
                                row -> new Rollup(
                                        row.getLong(1),
                                        row.getLong(2),
                                        row.getDouble(3),
                                        row.getDouble(4),
                                        row.getDouble(5),
                                        row.getDouble(6)))));
    }

    /** One life of the node, ticked by hand. */
    private final class Run {
        final Context context = ((VertxInternal) vertx).createEventLoopContext();
        final Database own = new Database(vertx, postgres.optionsFor("node"), 2, Duration.ofSeconds(20));
        final Disk disk = new Disk(vertx);
        final Journal journal;
        final Pipeline pipeline;
        private final Recorder recorder;

        Run(boolean withKafka) {
            Detour detour = new Detour(
                    batch -> {
                        if (brokerDown) {
                            return failedFuture("the broker is down");
                        }
                        Shares.of(batch).forEach(share -> topic.add(share.toByteArray()));
                        return succeededFuture();
                    },
                    Duration.ofMillis(random.nextInt(200)),
                    Duration.ZERO,
                    Duration.ofHours(1));
            Recorders recorders = new Recorders(ExactlyOnceTest.this::instant);
            recorder = recorders.add(context);
            journal = new Journal(spool, Long.MAX_VALUE, withKafka);
            pipeline = new Pipeline(
                    recorders,
                    journal,
                    disk,
                    new Origins(own),
                    withKafka ? detour : null,
                    ExactlyOnceTest.this::instant);
        }

        /** No two at the same millisecond, where either could be the last. */
        void record() {
            for (int i = random.nextInt(20); i > 0; i--) {
                long age = random.nextInt(4) == 0 ? random.nextLong(40 * DAY) : random.nextLong(MINUTE);
                Reading reading = new Reading(anySeries(), now - age, random.nextInt(-4_000, 4_000) / 4.0);
                if (times.add(reading.time())) {
                    readings.add(reading);
                    boolean taken =
                            done(call(() -> succeededFuture(recorder.open(accountOf(reading.series()), reading.series())
                                    .record(reading.value(), reading.time()))));
                    assertThat(taken).isTrue();
                }
            }
        }

        /** Returns when all readings are on the disk. A look at the journal waits for the writes before it. */
        void tick() {
            done(call(() -> pipeline.unsealedOf(0).compose(idle -> {
                pipeline.tick();
                return pipeline.unsealedOf(0);
            })));
        }

        /** Closing a journal leaves its file as a kill would. */
        void kill() {
            tick();
            done(disk.run(journal::close));
            done(own.close());
        }

        <T> Future<T> call(Supplier<Future<T>> work) {
            return Hop.to(context, work);
        }
    }
}
