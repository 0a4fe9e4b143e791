package io.pinrelay.job.work;

import io.pinrelay.job.channel.Result;
import io.pinrelay.job.store.Outcome;
import io.pinrelay.job.store.Turn;
import io.pinrelay.job.store.Turns.Report;
import java.time.Duration;

/** Decides what follows an attempt. */
final class Retries {
    private static final Duration FIRST_WAIT = Duration.ofSeconds(1);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);
    private static final Duration PATIENCE = Duration.ofDays(1);

    /** Ends the retries of a failing call. A call that nobody could try meanwhile is still made, however old. */
    private static final Duration WEBHOOK_PATIENCE = Duration.ofHours(1);

    /** A webhook's calls go in order, so one that the endpoint cannot take must at some point let the others by. */
    private static final int ATTEMPTS_IN_THE_WAY = 8;

    private Retries() {}

    static Report after(Turn turn, Result result, long now) {
        Outcome outcome = switch (result.verdict()) {
            case DONE -> Outcome.SENT;
            case PERMANENT -> Outcome.FAILED;
            // The settings of the node that accepted the job are the ones that count.
            case NOT_HERE -> turn.own() || isSpent(turn, now) ? Outcome.FAILED : Outcome.RETRYING;
            case PASSING -> isSpent(turn, now) ? Outcome.FAILED : Outcome.RETRYING;
        };
        long wait = Math.max(backOff(turn), result.pause().toMillis());
        return new Report(turn.key(), outcome, result.detail(), now + wait);
    }

    private static boolean isSpent(Turn turn, long now) {
        // Time in which nobody tried, because no node ran, does not use up a job's chances.
        if (turn.failures() + 1 < ATTEMPTS_IN_THE_WAY) {
            return false;
        }
        long age = now - turn.queuedAt();
        return turn.job().hasWebhook() ? turn.more() || age >= WEBHOOK_PATIENCE.toMillis() : age >= PATIENCE.toMillis();
    }

    /** Doubles, less up to a fifth, so that jobs which failed together do not come back together. */
    private static long backOff(Turn turn) {
        long full = Math.min(LONGEST_WAIT.toMillis(), FIRST_WAIT.toMillis() << Math.min(turn.failures(), 20));
        return full - full * Math.floorMod(turn.job().getId().hashCode(), 200) / 1000;
    }
}
