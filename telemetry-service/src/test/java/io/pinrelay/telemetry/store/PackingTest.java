package io.pinrelay.telemetry.store;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.history.Rollup;
import io.pinrelay.core.history.SeriesRange;
import io.pinrelay.core.history.Step;
import io.pinrelay.core.model.Keys;
import io.pinrelay.core.model.SeriesIds;
import io.pinrelay.core.storage.Database;
import io.pinrelay.protocol.Pin;
import io.pinrelay.telemetry.Tally;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Queries give the same whether readings are unstored, in the inbox or packed. */
class PackingTest extends StoreFixture {
    private record Reading(long series, double value, long time) {}

    @Test
    void randomReadingsEqualAPlainRecomputation() {
        Random random = new Random(5);
        List<Reading> readings = new ArrayList<>();
        long[] spans = {2 * MINUTE, 3 * HOUR, 3 * DAY, 70 * DAY};
        for (int round = 0; round < 24; round++) {
            advance(random.nextLong(spans[random.nextInt(spans.length)]));
            List<Tally> batch = new ArrayList<>();
            for (int i = 0; i < 60; i++) {
                // Coarse times, so that some readings share their millisecond.
                long time = (now - random.nextLong(spans[random.nextInt(spans.length)])) / 20_000 * 20_000;
                Reading reading = new Reading(random.nextInt(3), random.nextInt(-99, 99) / 4.0, time);
                readings.add(reading);
                batch.add(reading(reading.series, reading.value, time));
            }
            add(batch);
            if (random.nextBoolean()) {
                tidy();
            }
            for (Step step : Step.values()) {
                long series = random.nextInt(3);
                List<Rollup> expected = recompute(readings, series, step);
                assertThat(all(series, step)).isEqualTo(expected);
                expectRange(expected, series, step, now - random.nextLong(90 * DAY), random);
                expectLatest(expected, series, step, random.nextInt(1, 20), random.nextInt(20));
            }
        }
        assertThat(rows("minute_chunks")).isGreaterThan(100);
        assertThat(rows("inbox")).isPositive();
    }

    @Test
    void janitorsThatWorkAtOnceInManySlicesCountEachReadingOnce() {
        for (int minute = 0; minute < 3; minute++) {
            long time = now + minute * MINUTE;
            add(LongStream.range(0, 7_001).mapToObj(id -> reading(id, 1, time)).toList());
        }
        advance(2 * HOUR);
        add(reading(1, 1, now));

        done(Future.all(Stream.generate(() -> janitor().finish()).limit(3).toList()));

        assertThat(rows("inbox")).isOne();
        for (String view : List.of("minutes", "hours", "days")) {
            assertThat(postgres.number("SELECT sum(count) FROM telemetry." + view))
                    .isEqualTo(21_004);
        }
    }

    @Test
    void oneJanitorPacksEachHourOnceItIsOver() {
        Janitor janitor = janitor();
        for (int hour = 1; hour <= 2; hour++) {
            add(reading(PIN, hour, now));
            now = MIDNIGHT + hour * HOUR - 1;
            done(janitor.finish());
            assertThat(rows("inbox")).isOne();

            advance(3 * MINUTE);
            done(janitor.finish());
            assertThat(rows("inbox")).isZero();
        }
    }

    @Test
    void aSweepThatTakesOverAnHourIsBehindUntilTheNext() {
        add(reading(PIN, 1, now));
        Packer packer = new Packer(new Partitions(retention));
        Runnable step = () -> done(database.transaction(transaction -> packer.step(transaction, now)));
        advance(2 * HOUR);
        step.run();
        advance(HOUR);
        step.run();
        assertThat(packer.isBehind(now)).isFalse();

        advance(MINUTE);
        step.run();
        assertThat(packer.isBehind(now)).isTrue();

        step.run();
        assertThat(packer.isBehind(now)).isFalse();
    }

    @Test
    void aLaterPageReadsOnlyTheChunksUpToIt(Vertx vertx) {
        done(database.close());
        database = new Database(vertx, postgres.options(), 1, Duration.ofSeconds(20));
        add(LongStream.rangeClosed(1, 2_000)
                .mapToObj(age -> reading(PIN, (double) age, now - age * HOUR))
                .toList());
        tidy();
        long before = chunksRead();

        assertThat(done(history(Unstored.NOTHING).latest(List.of(PIN), Step.MINUTE, 2, 10))
                        .get(0))
                .extracting(Rollup::last)
                .containsExactly(12.0, 11.0);

        assertThat(chunksRead() - before).isBetween(10L, 100L);
    }

    @Test
    void neighbouringPinsEndAsOneRange() {
        List<Pin> pins = IntStream.range(0, 256)
                .filter(number -> number != 100)
                .mapToObj(number -> Pin.named("V" + number))
                .toList();
        SeriesIds before = new SeriesIds(7);
        SeriesIds after = before.erase(pins, 9);

        assertThat(before.endedBy(after)).containsExactly(range(before, "V0", "V99"), range(before, "V101", "V255"));
        assertThat(after.all())
                .containsExactly(before.all().get(0), range(after, "V0", "V99"), range(after, "V101", "V255"));
    }

    @Test
    void extremeValuesArePacked() {
        double huge = Double.MAX_VALUE;
        for (int i = 0; i < 3; i++) {
            add(reading(1, huge, now), reading(2, -huge, now), reading(Long.MAX_VALUE, Double.MIN_VALUE, now));
        }
        advance(DAY);
        tidy();

        assertThat(rows("inbox")).isZero();
        assertThat(all(1, Step.DAY)).containsExactly(new Rollup(MIDNIGHT, 3, Tally.MAX_SUM, huge, huge, huge));
        assertThat(all(2, Step.HOUR).get(0).sum()).isEqualTo(-Tally.MAX_SUM);
        assertThat(all(Long.MAX_VALUE, Step.MINUTE).get(0).sum()).isEqualTo(3 * Double.MIN_VALUE);
    }

    @Test
    void aRangeAddsWhatIsNotStoredYet() {
        add(reading(PIN, 1, now), reading(PIN, 2, now + MINUTE));
        History history = history(new Unstored() {
            @Override
            public Future<Void> catchUpTo(long time) {
                return Future.succeededFuture();
            }

            // A flush lands just after the snapshot is fixed.
            @Override
            public Future<List<Tally>> missingFrom(SqlClient snapshot, long series) {
                List<Tally> open = List.of(reading(series, 4, now + MINUTE), reading(series, 8, now + 2 * MINUTE));
                return snapshot.query("SELECT 1")
                        .execute()
                        .compose(fixed -> database.transaction(flush -> RollupStore.add(flush, open)))
                        .map(open);
            }
        });

        assertThat(done(history.range(PIN, Step.MINUTE, now + 1, now + HOUR, 9)))
                .containsExactly(new Rollup(now + MINUTE, 2, 6, 2, 4, 4), new Rollup(now + 2 * MINUTE, 1, 8, 8, 8, 8));
        assertThat(done(history.range(2, Step.DAY, now, now + 1, 9))).containsExactly(new Rollup(now, 2, 12, 4, 8, 8));
        assertThat(done(history.range(3, Step.MINUTE, now, now + HOUR, 1)))
                .extracting(Rollup::last)
                .containsExactly(4.0);
        retire(PIN, PIN);
        assertThat(done(history.range(PIN, Step.MINUTE, now, now + HOUR, 9))).isEmpty();
    }

    @Test
    void aDevicesPinsAreThoseWithHistoryThatWasNotErased() {
        SeriesIds before = new SeriesIds(7);
        List<Pin> pins = Stream.of("V1", "V2", "D0", "A255").map(Pin::named).toList();
        add(pins.stream().map(pin -> reading(before.of(pin), 1, now)).toList());
        advance(DAY);
        tidy();
        SeriesIds after = before.erase(pins.subList(0, 2), 8);
        add(reading(after.of(pins.get(1)), 1, now), reading(after.of(pins.get(2)), 1, now));

        assertThat(done(history(Unstored.NOTHING).pinsWithHistory(after, Step.HOUR)))
                .isEqualTo(pins.subList(1, 4));
    }

    @Test
    void oneRangeDeletesAllOfAnAccountInStepsAndLateBatchesStayDeleted() {
        long first = new Keys(5, 0).next() << Pin.INDEX_BITS;
        long end = new Keys(6, 0).next() << Pin.INDEX_BITS;
        add(LongStream.concat(LongStream.range(first - 1, first + 2_000), LongStream.of(end - 1, end))
                .mapToObj(id -> reading(id, 1, now))
                .toList());
        advance(DAY);
        tidy();
        add(reading(first, 1, now));

        retire(first, end - 1);
        assertThat(rows("days")).isEqualTo(2);
        tidy();
        assertThat(rows("inbox")).isZero();
        add(reading(first, 1, MIDNIGHT));
        tidy();

        assertThat(rows("inbox")).isZero();
        assertThat(Stream.of(Shelf.values()).map(shelf -> rows(shelf.table))).containsOnly(2L);
    }

    private static SeriesRange range(SeriesIds ids, String first, String last) {
        return new SeriesRange(ids.of(Pin.named(first)), ids.of(Pin.named(last)));
    }

    /** The pool must have one connection, as each reports its own counts. */
    private long chunksRead() {
        done(database.query("SELECT FROM pg_stat_force_next_flush()", Tuple.tuple()));
        done(database.query("SELECT 1", Tuple.tuple()));
        return postgres.number("SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_user_tables"
                + " WHERE starts_with(relname, 'minute_chunks_')");
    }

    private void expectRange(List<Rollup> all, long series, Step step, long from, Random random) {
        long to = from + random.nextLong(90 * DAY);
        int limit = random.nextInt(1, 20);
        assertThat(done(history(Unstored.NOTHING).range(series, step, from, to, limit)))
                .isEqualTo(all.stream()
                        .filter(rollup -> rollup.time() >= from && rollup.time() < to)
                        .limit(limit)
                        .toList());
    }

    private void expectLatest(List<Rollup> all, long series, Step step, int count, int skip) {
        long over =
                all.stream().filter(rollup -> rollup.time() < step.startOf(now)).count();
        int end = (int) Math.max(0, over - skip);
        assertThat(done(history(Unstored.NOTHING).latest(List.of(series), step, count, skip)))
                .containsExactly(all.subList(Math.max(0, end - count), end));
    }

    private static List<Rollup> recompute(List<Reading> readings, long series, Step step) {
        List<Rollup> rollups = new ArrayList<>();
        readings.stream()
                .filter(reading -> reading.series == series)
                .collect(groupingBy(reading -> step.startOf(reading.time), TreeMap::new, toList()))
                .forEach((time, within) -> {
                    DoubleSummaryStatistics values =
                            within.stream().mapToDouble(Reading::value).summaryStatistics();
                    Reading last = within.stream()
                            .reduce((a, b) -> b.time >= a.time ? b : a)
                            .orElseThrow();
                    rollups.add(new Rollup(
                            time, values.getCount(), values.getSum(), values.getMin(), values.getMax(), last.value));
                });
        return rollups;
    }
}
