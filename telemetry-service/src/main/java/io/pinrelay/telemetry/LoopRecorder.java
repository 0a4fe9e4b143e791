package io.pinrelay.telemetry;

import io.pinrelay.core.history.Recorder;
import io.pinrelay.core.history.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Gathers one event loop's readings between two ticks, and only that loop calls it. It fills one list of tallies while
 * the journal reads another, so a tick costs the loop a swap. Both lists are used again, and grow to the busiest tick.
 */
final class LoopRecorder implements Recorder {
    /** The year 10000. A time from there on, or before 1970, has no partition. */
    private static final long END_OF_TIME = 253_402_300_800_000L;

    private static final Tally NONE = new Tally();

    private final AtomicLong unflushedSince;
    private List<Tally> filling = new ArrayList<>();
    private List<Tally> handedOver = new ArrayList<>();
    private int used;
    private long round = 1;

    /** The recorder lowers {@code unflushedSince} to the minute of any reading that is older. */
    LoopRecorder(AtomicLong unflushedSince) {
        this.unflushedSince = unflushedSince;
    }

    @Override
    public Series open(long account, long seriesId) {
        return new OpenSeries(seriesId);
    }

    /** The readings since the last call. They are valid until the next. */
    List<Tally> collect() {
        List<Tally> full = filling;
        List<Tally> news = full.subList(0, used);
        filling = handedOver;
        handedOver = full;
        used = 0;
        round++;
        return news;
    }

    private Tally nextTally() {
        if (used == filling.size()) {
            filling.add(new Tally());
        }
        return filling.get(used++);
    }

    private final class OpenSeries implements Series {
        private final long id;
        private Tally tally = NONE;
        private long tallyRound;
        private long tallyMinute;

        OpenSeries(long id) {
            this.id = id;
        }

        @Override
        public void record(double value, long time) {
            if (!Double.isFinite(value) || time < 0 || time >= END_OF_TIME) {
                return;
            }
            long minute = Step.MINUTE.startOf(time);
            if (tallyRound == round && tallyMinute == minute) {
                tally.add(value, time);
                return;
            }
            tally = nextTally().reset(id, value, time);
            tallyRound = round;
            tallyMinute = minute;
            if (minute < unflushedSince.get()) {
                unflushedSince.accumulateAndGet(minute, Math::min);
            }
        }
    }
}
