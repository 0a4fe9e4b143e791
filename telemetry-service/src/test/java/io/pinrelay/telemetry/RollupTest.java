package io.pinrelay.telemetry;

import static io.pinrelay.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.Hop;
import io.pinrelay.core.history.Rollup;
import io.pinrelay.core.history.Step;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RollupTest extends ServiceFixture {
    @Test
    void tenAndTwentyGiveAMeanOfFifteen() {
        Node node = start();
        node.record(PIN, 10, 20);
        advance(MINUTE);

        List<Rollup> minutes = node.latest(PIN, Step.MINUTE);

        assertThat(minutes).containsExactly(new Rollup(MIDNIGHT, 2, 30, 10, 20, 20));
        assertThat(minutes.get(0).mean()).isEqualTo(15);
    }

    @Test
    void hoursAndDaysAddUpTheReadingsThemselves() {
        Node node = start();
        node.record(PIN, 1, 2, 3);
        advance(MINUTE);
        node.record(PIN, 10);
        advance(HOUR);
        assertThat(node.latest(PIN, Step.HOUR)).containsExactly(new Rollup(MIDNIGHT, 4, 16, 1, 10, 10));
        node.record(PIN, -6);
        advance(DAY);

        assertThat(node.latest(PIN, Step.DAY)).containsExactly(new Rollup(MIDNIGHT, 5, 10, -6, 10, -6));
    }

    @Test
    void anIntervalShowsOnlyOnceItIsOver() {
        Node node = start();
        node.record(PIN, 1);
        node.stop();
        node = start();
        advance(MINUTE - 1);
        assertThat(readingsIn("minutes")).isOne();
        assertThat(node.latest(PIN, Step.MINUTE)).isEmpty();

        advance(1);

        assertThat(node.latest(PIN, Step.MINUTE)).hasSize(1);
        assertThat(node.latest(PIN, Step.HOUR)).isEmpty();
        assertThat(node.latest(PIN, Step.DAY)).isEmpty();
    }

    @Test
    void aFinishedMinuteIsFlushedUnaskedAndTheOpenOneWaits() {
        Node node = start();
        node.record(PIN, 1, 2);
        advance(MINUTE);
        node.record(PIN, 3);

        await().until(() -> readingsIn("minutes") > 0);

        assertThat(readingsIn("minutes")).isEqualTo(2);
    }

    @Test
    void pagesCountStoredPointsAcrossGapsAndPartitions() {
        Node node = start();
        for (int day = 0; day < 5; day++) {
            node.record(PIN, day);
            advance(DAY);
        }
        node.recordAt(MIDNIGHT, OTHER_PIN, 9);
        List<Long> asked = List.of(OTHER_PIN, 99L, PIN, OTHER_PIN);

        assertThat(lastValues(node, asked, 2, 0))
                .containsExactly(List.of(9.0), List.of(), List.of(3.0, 4.0), List.of(9.0));
        assertThat(lastValues(node, asked, 2, 2)).containsExactly(List.of(), List.of(), List.of(1.0, 2.0), List.of());
        assertThat(lastValues(node, asked, 2, 4)).containsExactly(List.of(), List.of(), List.of(0.0), List.of());
        assertThat(lastValues(node, List.of(), 2, 0)).isEmpty();
    }

    @Test
    void aLateReadingJoinsItsOwnMinuteAndIsNotTheLast() {
        Node node = start();
        node.recordAt(MIDNIGHT + 30_000, PIN, 5);
        advance(2 * MINUTE);
        assertThat(node.latest(PIN, Step.MINUTE)).hasSize(1);

        node.onLoop(() -> {
            node.series(PIN).record(1, MIDNIGHT + MINUTE + 1);
            node.series(PIN).record(7, MIDNIGHT + 10_000);
            node.series(PIN).record(2, MIDNIGHT + MINUTE);
        });

        assertThat(node.latest(PIN, Step.MINUTE))
                .containsExactly(new Rollup(MIDNIGHT, 2, 12, 5, 7, 5), new Rollup(MIDNIGHT + MINUTE, 2, 3, 1, 2, 1));
    }

    @Test
    void aClockThatStepsBackOrJumpsLosesNothing() {
        now = 5_000;
        Node node = start();
        node.record(PIN, 1);
        now = MIDNIGHT + HOUR;
        node.record(PIN, 2);
        await().until(() -> readingsIn("minutes") == 1);
        now = MIDNIGHT;
        node.record(PIN, 3);
        await().until(() -> readingsIn("minutes") == 2);
        assertThat(node.latest(PIN, Step.MINUTE)).extracting(Rollup::last).containsExactly(1.0);

        advance(MINUTE);
        await().until(() -> readingsIn("minutes") == 3);
        advance(HOUR);

        assertThat(node.latest(PIN, Step.MINUTE)).extracting(Rollup::last).containsExactly(1.0, 3.0, 2.0);
    }

    @Test
    void extremeReadingsPoisonNothing() {
        Node node = start();
        for (int minute = 0; minute < 3; minute++) {
            node.record(PIN, Double.MAX_VALUE, Double.MAX_VALUE, Double.NaN, Double.NEGATIVE_INFINITY);
            node.record(OTHER_PIN, -Double.MAX_VALUE);
            node.record(Long.MAX_VALUE, Double.MIN_VALUE);
            node.recordAt(Long.MAX_VALUE, PIN, 1);
            node.recordAt(-1, PIN, 1);
            advance(MINUTE);
            node.latest(PIN, Step.MINUTE);
        }
        advance(DAY);

        double huge = Double.MAX_VALUE;
        assertThat(node.latest(PIN, Step.DAY))
                .containsExactly(new Rollup(MIDNIGHT, 6, Tally.MAX_SUM, huge, huge, huge));
        assertThat(node.latest(OTHER_PIN, Step.DAY))
                .containsExactly(new Rollup(MIDNIGHT, 3, -Tally.MAX_SUM, -huge, -huge, -huge));
        assertThat(node.latest(Long.MAX_VALUE, Step.DAY).get(0).sum()).isEqualTo(3 * Double.MIN_VALUE);
    }

    @Test
    void moreSeriesThanABatchHoldsAreAllStored() {
        Node node = start();
        int series = 2 * Journal.MAX_BATCH_ROWS + 1;
        node.onLoop(
                () -> IntStream.range(0, series).forEach(id -> node.series(id).record(id, now)));
        advance(MINUTE);

        assertThat(node.latest(series - 1, Step.MINUTE)).hasSize(1);
        assertThat(readingsIn("days")).isEqualTo(series);
        assertThat(batches()).isEqualTo(3);
    }

    @Test
    void queriesDoNotForceAFlushEach() {
        Node node = start();
        node.record(PIN, 1);
        advance(MINUTE);
        for (int i = 0; i < 20; i++) {
            node.record(PIN, i);
            node.latest(PIN, Step.MINUTE);
        }
        assertThat(batches()).isOne();

        List<Future<List<List<Rollup>>>> answers = IntStream.range(0, 100)
                .mapToObj(i -> {
                    node.recordAt(MIDNIGHT, PIN, i);
                    return node.service.latest(List.of(PIN), Step.MINUTE, 1, 0);
                })
                .toList();

        for (int i = 0; i < answers.size(); i++) {
            assertThat(done(answers.get(i)).get(0).get(0).count()).isGreaterThanOrEqualTo(i + 2);
        }
        assertThat(batches()).isLessThan(20);
    }

    @Test
    void answersComeOnTheCallersContext() {
        Node node = start();
        node.record(PIN, 1);
        advance(MINUTE);

        Context answeredOn = done(Hop.to(
                node.loop,
                () -> node.service.latest(List.of(PIN), Step.MINUTE, 1, 0).map(answer -> Vertx.currentContext())));

        assertThat(answeredOn).isSameAs(node.loop);
    }

    private long batches() {
        return postgres.number("SELECT sum(sequence) FROM telemetry.origins");
    }

    private static List<List<Double>> lastValues(Node node, List<Long> series, int count, int skip) {
        return done(node.service.latest(series, Step.MINUTE, count, skip)).stream()
                .map(rollups -> rollups.stream().map(Rollup::last).toList())
                .toList();
    }
}
