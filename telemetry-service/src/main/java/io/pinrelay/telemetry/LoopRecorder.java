package io.pinrelay.telemetry;

import io.pinrelay.core.history.Recorder;
import io.pinrelay.core.history.Step;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Gathers one event loop's readings between two ticks, and only that loop calls it. It fills one list of tallies while
 * the journal reads another, so a tick costs the loop a swap. Both lists are used again, and grow to the busiest tick.
 */
final class LoopRecorder implements Recorder {
    private final AtomicLong unflushedSince;
    private final InstantSource clock;
    private List<Tally> filling = new ArrayList<>();
    private List<Tally> handedOver = new ArrayList<>();
    private int used;
    private long round = 1;

    /** The latest time that is taken without another look at the clock. */
    private long horizon = -1;

    /** The recorder lowers {@code unflushedSince} to the minute of any reading that is older. */
    LoopRecorder(AtomicLong unflushedSince, InstantSource clock) {
        this.unflushedSince = unflushedSince;
        this.clock = clock;
    }

    @Override
    public Series open(long account, long seriesId) {
        return new OpenSeries(account, seriesId);
    }

    /** The readings since the last call. They are valid until the next. */
    List<Tally> collect() {
        List<Tally> full = filling;
        List<Tally> news = full.subList(0, used);
        filling = handedOver;
        handedOver = full;
        used = 0;
        round++;
        lookAtClock();
        return news;
    }

    /** Copies of a series' readings that are not collected yet. */
    List<Tally> peek(long series) {
        return Tally.copiesOf(series, filling.subList(0, used));
    }

    private long lookAtClock() {
        horizon = clock.millis() + MAX_AHEAD.toMillis();
        return horizon;
    }

    private Tally nextTally() {
        if (used == filling.size()) {
            filling.add(new Tally());
        }
        return filling.get(used++);
    }

    private final class OpenSeries implements Series {
        private final long account;
        private final long id;

        /** Not the tally itself: the collector has to follow up each reference that is written into an old object. */
        private int tallyIndex;

        private long tallyRound;
        private long tallyMinute;

        OpenSeries(long account, long id) {
            this.account = account;
            this.id = id;
        }

        @Override
        public boolean record(double value, long time) {
            if (!Double.isFinite(value) || !Tally.canHold(time) || (time > horizon && time > lookAtClock())) {
                return false;
            }
            long minute = Step.MINUTE.startOf(time);
            if (tallyRound == round && tallyMinute == minute) {
                filling.get(tallyIndex).add(value, time);
                return true;
            }
            tallyIndex = used;
            nextTally().reset(id, value, time).account = account;
            tallyRound = round;
            tallyMinute = minute;
            if (minute < unflushedSince.get()) {
                unflushedSince.accumulateAndGet(minute, Math::min);
            }
            return true;
        }
    }
}
