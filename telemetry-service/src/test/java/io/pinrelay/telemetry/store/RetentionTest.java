package io.pinrelay.telemetry.store;

import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.core.history.Retention;
import io.pinrelay.core.history.Rollup;
import io.pinrelay.core.history.Step;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RetentionTest extends StoreFixture {
    @BeforeEach
    void keepLittle() {
        retention = new Retention(ofDays(3), ofDays(5), null);
    }

    @Test
    void eachStepIsKeptForItsOwnTime() {
        live(8);

        assertThat(days(Step.MINUTE)).containsExactly(5L, 6L, 7L);
        assertThat(days(Step.HOUR)).containsExactly(3L, 4L, 5L, 6L, 7L);
        assertThat(days(Step.DAY)).hasSize(8);
        assertThat(partitions("minute_chunks")).isEqualTo(4);
    }

    @Test
    void historyExpiresOnANodeThatGetsNoMoreReadings() {
        live(1);
        for (int day = 0; day < 3; day++) {
            advance(DAY);
            tidy();
        }

        assertThat(days(Step.MINUTE)).isEmpty();
    }

    @Test
    void aReadingTooOldForTheMinutesCountsInItsHourAndDay() {
        live(8);
        add(reading(PIN, 2, MIDNIGHT + 4 * DAY), reading(PIN, 2, MIDNIGHT));
        tidy();

        assertThat(days(Step.MINUTE)).containsExactly(5L, 6L, 7L);
        assertThat(all(PIN, Step.HOUR)).extracting(Rollup::count).containsExactly(1L, 2L, 1L, 1L, 1L);
        assertThat(all(PIN, Step.DAY)).extracting(Rollup::count).containsExactly(2L, 1L, 1L, 1L, 2L, 1L, 1L, 1L);
        assertThat(rows("inbox")).isZero();
    }

    @Test
    void wildTimesMakeFewPartitionsEvenIfAllIsKept() {
        retention = Retention.FOREVER;
        add(LongStream.range(0, 2_000)
                .mapToObj(i -> reading(PIN, 1, i * 20 * DAY))
                .toList());
        tidy();

        assertThat(all(PIN, Step.MINUTE)).hasSize(2_000);
        assertThat(partitions("minute_chunks")).isBetween(40L, 80L);
    }

    @Test
    void aNodeWhoseClockIsAheadOfTheDatabasesDropsNothing() {
        long today = Step.DAY.startOf(System.currentTimeMillis());
        now = today - 2 * DAY;
        live(2);

        for (int day = 0; day < 5; day++) {
            advance(400 * DAY);
            tidy();
        }

        assertThat(all(PIN, Step.MINUTE)).hasSize(2);
    }

    @Test
    void whenEveryClockJumpsAheadHistoryStillAgesADayADay() {
        live(4);
        add(reading(PIN, 1, MIDNIGHT + 4 * DAY));
        long rightTime = now;

        advance(1_000 * DAY + HOUR);
        tidy();
        assertThat(days(Step.MINUTE)).containsExactly(2L, 3L, 4L);

        now = rightTime;
        live(2);
        assertThat(days(Step.MINUTE)).containsExactly(3L, 4L, 5L);
    }

    @Test
    void aClockThatStartsIn1970DropsNothingAndDelaysNothing() {
        now = 5_000;
        tidy();
        now = MIDNIGHT;
        live(4);
        now = 5_000;
        tidy();

        assertThat(days(Step.MINUTE)).containsExactly(1L, 2L, 3L);
    }

    @Test
    void aBackupPutsOffDropsAndNothingElse() {
        live(3);
        postgres.holding("SELECT FROM telemetry.minutes, telemetry.hours, telemetry.days", () -> {
            add(reading(PIN, 1, now));
            advance(DAY + HOUR);
            Future<Void> tidying = janitor().finish();
            add(reading(PIN, 1, now));

            assertThatThrownBy(() -> done(tidying)).hasMessageContaining("perhaps by a backup");
            assertThat(partitions("minute_chunks")).isEqualTo(5);
            assertThat(rows("inbox")).isOne();
            assertThat(days(Step.MINUTE)).containsExactly(0L, 1L, 2L, 3L, 4L);
        });

        tidy();
        assertThat(days(Step.MINUTE)).containsExactly(1L, 2L, 3L, 4L);
    }

    @Test
    void aFlushNeedsNoLockThatADropTakes() {
        postgres.holding(
                "LOCK TABLE telemetry.minute_chunks, telemetry.hour_chunks, telemetry.day_chunks",
                () -> add(reading(PIN, 1, now)));

        assertThat(days(Step.DAY)).containsExactly(0L);
    }

    @Test
    void janitorsWithOtherSettingsShareTheTables() {
        live(2);
        Retention longer = new Retention(ofDays(300), null, ofDays(10));
        for (int day = 0; day < 12; day++) {
            add(reading(PIN, 1, now));
            advance(DAY);
            done(Future.all(Stream.of(longer, Retention.FOREVER, longer)
                    .map(keep -> new Janitor(database, keep, () -> Instant.ofEpochMilli(now + HOUR)).finish())
                    .toList()));
        }

        assertThat(rows("inbox")).isZero();
        assertThat(days(Step.MINUTE)).hasSize(14);
    }

    /** A reading each midnight, and a janitor at work a little after the next. */
    private void live(int days) {
        for (int day = 0; day < days; day++) {
            now = Step.DAY.startOf(now);
            add(reading(PIN, 1, now));
            advance(DAY + 5 * MINUTE);
            tidy();
        }
    }

    private List<Long> days(Step step) {
        return all(PIN, step).stream()
                .map(rollup -> (rollup.time() - MIDNIGHT) / DAY)
                .toList();
    }
}
