package io.pinrelay.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.pinrelay.core.history.Recorder;
import io.pinrelay.core.history.Step;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LoopRecorderTest {
    private static final long HOUR = Step.HOUR.millis();

    private Instant now = Instant.EPOCH;
    private final LoopRecorder recorder = new LoopRecorder(new AtomicLong(), () -> now);

    @Test
    void aReadingFarAheadIsRefusedUntilTheClockIsNear() {
        Recorder.Series series = recorder.open(1, 1);

        assertThat(series.record(1, HOUR)).isTrue();
        assertThat(series.record(2, HOUR + 1)).isFalse();
        assertThat(series.record(3, Long.MAX_VALUE)).isFalse();
        now = now.plusMillis(1);
        assertThat(series.record(4, HOUR + 1)).isTrue();

        assertThat(recorder.collect()).extracting(tally -> tally.sum).containsExactly(5.0);
    }

    @Test
    void whatIsNoReadingIsRefused() {
        Recorder.Series series = recorder.open(1, 1);

        assertThat(series.record(Double.NaN, 0)).isFalse();
        assertThat(series.record(Double.NEGATIVE_INFINITY, 0)).isFalse();
        assertThat(series.record(1, -1)).isFalse();
        assertThat(recorder.collect()).isEmpty();
    }

    @Test
    void aReadingThatWasDatedJustBeforeTheClockSteppedBackIsTaken() {
        Recorder.Series series = recorder.open(1, 1);
        now = Instant.ofEpochMilli(100 * HOUR);
        recorder.collect();

        now = Instant.EPOCH;

        assertThat(series.record(1, 100 * HOUR + 1)).isTrue();
        recorder.collect();
        assertThat(series.record(1, 100 * HOUR + 1)).isFalse();
    }

    @Test
    void whatWasCollectedStaysAsItIsWhileRecordingGoesOn() {
        Recorder.Series series = recorder.open(1, 1);
        series.record(10, 0);
        var first = recorder.collect();

        series.record(20, 1);

        assertThat(first).extracting(tally -> tally.sum).containsExactly(10.0);
        assertThat(recorder.collect()).extracting(tally -> tally.sum).containsExactly(20.0);
        assertThat(recorder.collect()).isEmpty();
    }

    @Test
    void recordingAllocatesNothingOnceItsListsHaveGrown() {
        Recorder.Series[] all =
                IntStream.range(0, 1_000).mapToObj(id -> recorder.open(1, id)).toArray(Recorder.Series[]::new);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long[] allocated = new long[3];

        for (int tick = 0; tick < allocated.length; tick++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (Recorder.Series series : all) {
                series.record(1, 59_998);
                series.record(2, 59_999);
                series.record(3, 60_000);
            }
            allocated[tick] = threads.getCurrentThreadAllocatedBytes() - before;
            assertThat(recorder.collect()).hasSize(2_000);
        }

        assertThat(allocated[0]).isPositive();
        assertThat(allocated[2]).isZero();
    }
}
