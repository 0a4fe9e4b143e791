package io.pinrelay.job.store;

import java.util.Locale;

/** What the delivery log says of a job. The names are stored. */
public enum Outcome {
    SENT,
    /** Another system has it now. */
    HANDED_OFF,
    /** An attempt failed, and another will follow. */
    RETRYING,
    /** It was given up on and, unless it was a test, is on the dead list. */
    FAILED,
    /** It was never tried: there was no channel, or it was past a limit. */
    NOT_SENT;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
