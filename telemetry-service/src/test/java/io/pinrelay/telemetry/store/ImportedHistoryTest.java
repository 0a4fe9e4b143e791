package io.pinrelay.telemetry.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.history.Retention;
import io.pinrelay.core.history.Rollup;
import io.pinrelay.core.history.Step;
import io.pinrelay.core.model.SeriesIds;
import io.pinrelay.protocol.Pin;
import io.pinrelay.telemetry.Tally;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ImportedHistoryTest extends StoreFixture {
    @Test
    void aPointIsOneReadingOfItsOwnStepOnly() {
        store(means(Step.MINUTE, Map.of(MIDNIGHT, 10.0)), means(Step.HOUR, Map.of(MIDNIGHT, 20.0)));
        add(reading(PIN, 30, MIDNIGHT + 5));

        assertThat(all(PIN, Step.MINUTE)).containsExactly(new Rollup(MIDNIGHT, 2, 40, 10, 30, 30));
        assertThat(all(PIN, Step.HOUR)).containsExactly(new Rollup(MIDNIGHT, 2, 50, 20, 30, 30));
        assertThat(all(PIN, Step.DAY)).containsExactly(new Rollup(MIDNIGHT, 1, 30, 30, 30, 30));
        assertThat(postgres.number(
                        "SELECT sum::bigint FROM telemetry.hours WHERE count = 2 AND min = 20 AND last = 30"))
                .isEqualTo(50);
    }

    @Test
    void aLaterCopyReplacesItsOwnPointsAndKeepsTheRest() {
        store(means(Step.MINUTE, Map.of(MIDNIGHT, 1.0, MIDNIGHT + MINUTE, 2.0)));
        Means later = means(Step.MINUTE, Map.of(MIDNIGHT + MINUTE, 3.0, MIDNIGHT + 2 * MINUTE, 4.0));
        store(later);
        store(later);

        assertThat(all(PIN, Step.MINUTE)).map(Rollup::sum).containsExactly(1.0, 3.0, 4.0);
    }

    @Test
    void retentionLeavesItAndErasingTakesItForGood() {
        Means old = means(Step.MINUTE, Map.of(MIDNIGHT, 1.0));
        retention = new Retention(Duration.ofDays(1), Duration.ofDays(1), Duration.ofDays(1));
        store(old);
        add(reading(PIN, 2, MIDNIGHT + HOUR));
        for (int day = 0; day < 4; day++) {
            advance(DAY);
            tidy();
        }
        assertThat(all(PIN, Step.MINUTE)).map(Rollup::sum).containsExactly(1.0);
        assertThat(done(history(Unstored.NOTHING).pinsWithHistory(new SeriesIds(7), Step.MINUTE)))
                .containsExactly(Pin.named("V1"));

        retire(PIN, PIN);
        assertThat(all(PIN, Step.MINUTE)).isEmpty();
        assertThat(rows("minutes")).isZero();
        tidy();
        store(old);
        assertThat(rows("imported")).isZero();
    }

    @Test
    void pagesAndRangesRunAcrossImportedAndOwnPoints() {
        Random random = new Random(7);
        Map<Long, Double> imported = new TreeMap<>();
        TreeMap<Long, Double> sums = new TreeMap<>();
        List<Tally> own = new ArrayList<>();
        for (int minute = 0; minute < 1_500; minute++) {
            long time = MIDNIGHT + minute * MINUTE;
            if (minute < 1_000 && random.nextInt(3) > 0) {
                imported.put(time, (double) minute);
                sums.merge(time, (double) minute, Double::sum);
            }
            if (random.nextInt(minute > 700 ? 2 : 40) == 0) {
                own.add(reading(PIN, 0.5, time + 1));
                sums.merge(time, 0.5, Double::sum);
            }
        }
        store(means(Step.MINUTE, imported));
        add(own);
        advance(1_500 * MINUTE);
        tidy();

        History history = history(Unstored.NOTHING);
        List<Double> all = List.copyOf(sums.values());
        for (int round = 0; round < 60; round++) {
            int count = 1 + random.nextInt(300);
            int skip = round == 0 ? 0 : random.nextInt(all.size());
            assertThat(done(history.latest(List.of(PIN), Step.MINUTE, count, skip))
                            .get(0))
                    .map(Rollup::sum)
                    .isEqualTo(all.subList(Math.max(0, all.size() - skip - count), all.size() - skip));

            long from = MIDNIGHT + random.nextInt(1_500) * MINUTE;
            long to = from + random.nextInt(1_000) * MINUTE;
            assertThat(done(history.range(PIN, Step.MINUTE, from, to, count)))
                    .map(Rollup::sum)
                    .isEqualTo(
                            sums.subMap(from, to).values().stream().limit(count).toList());
        }
    }

    private static Means means(Step step, Map<Long, Double> points) {
        Means.Builder means = new Means.Builder(step);
        points.forEach(means::add);
        return means.build();
    }

    private void store(Means... steps) {
        ImportedHistory history = new ImportedHistory(database);
        for (Means means : steps) {
            history.add(PIN, means);
        }
        history.finish();
    }
}
