package io.pinrelay.session.live;

import io.pinrelay.core.Limits;
import io.pinrelay.core.TokenBucket;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;

/** The memory that one account holds, and the work that its webhooks make. What is already stored always loads; only growth is refused. */
final class Budget {
    /** Back-dated readings, of all its devices together: each may take a row of history, and memory until the flush. */
    final TokenBucket pastReadings = new TokenBucket(100_000, 100, 0);

    private int pins;
    private long bytes;

    /** In KiB, of which each call costs one at least. */
    private final TokenBucket webhooks =
            new TokenBucket(Limits.WEBHOOK_KIB_PER_SECOND * Limits.BURST_SECONDS, Limits.WEBHOOK_KIB_PER_SECOND, 0);

    void require(int morePins, long moreBytes) {
        if ((morePins > 0 && pins + morePins > Limits.STORED_PINS)
                || (moreBytes > 0 && bytes + moreBytes > Limits.STORED_BYTES)) {
            throw new Refusal(Status.QUOTA_EXCEEDED, "the account stores too much");
        }
    }

    void requireWebhook(long now) {
        if (!webhooks.hasToken(now)) {
            throw new Refusal(Status.QUOTA_EXCEEDED, "the account's webhooks are too many or too large");
        }
    }

    void spendOnWebhook(int requestBytes) {
        webhooks.take(1 + requestBytes / 1024);
    }

    void add(int morePins, long moreBytes) {
        pins += morePins;
        bytes += moreBytes;
    }
}
