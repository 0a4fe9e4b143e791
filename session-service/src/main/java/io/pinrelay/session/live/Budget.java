package io.pinrelay.session.live;

import io.pinrelay.core.Limits;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;

/** The memory that one account holds. What is already stored always loads; only growth is refused. */
final class Budget {
    private int pins;
    private long bytes;

    void require(int morePins, long moreBytes) {
        if ((morePins > 0 && pins + morePins > Limits.STORED_PINS)
                || (moreBytes > 0 && bytes + moreBytes > Limits.STORED_BYTES)) {
            throw new Refusal(Status.QUOTA_EXCEEDED, "the account stores too much");
        }
    }

    void add(int morePins, long moreBytes) {
        pins += morePins;
        bytes += moreBytes;
    }
}
