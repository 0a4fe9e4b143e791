package io.pinrelay.session.live;

import io.pinrelay.core.Limits;
import io.pinrelay.core.TokenBucket;
import io.pinrelay.core.account.Reading;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import java.util.EnumMap;
import java.util.Map;

/** The quotas that a device has apart from its connections, so that neither reconnecting nor another node renews them. */
public final class Allowance {
    private static final int PAST_READINGS_PER_SECOND = 1;

    /** Each has a quota of its own, so that a token which has leaked cannot lock the owner out. */
    public enum Payer {
        TOKEN_HOLDER,
        OWNER
    }

    private final Budget budget;
    private final Map<Payer, TokenBucket> messages = new EnumMap<>(Payer.class);
    private final TokenBucket pastReadings = new TokenBucket(Reading.MAX_BATCH, PAST_READINGS_PER_SECOND, 0);

    Allowance(Budget budget) {
        this.budget = budget;
    }

    /** The quota of the messages that come without a connection. */
    public TokenBucket messages(Payer payer, int perSecond) {
        return messages.computeIfAbsent(
                payer, first -> new TokenBucket((double) perSecond * Limits.BURST_SECONDS, perSecond, 0));
    }

    void spendOnPastReadings(int count, long now) {
        if (!pastReadings.hasToken(now) || !budget.pastReadings.hasToken(now)) {
            throw new Refusal(Status.QUOTA_EXCEEDED, "too many back-dated readings");
        }
        pastReadings.take(count);
        budget.pastReadings.take(count);
    }
}
