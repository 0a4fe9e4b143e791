package io.pinrelay.session.link;

import io.pinrelay.core.Limits;
import io.pinrelay.core.TokenBucket;

/** How many frames one connection may send, and how often it is told that it sent more. */
final class Quota {
    private final TokenBucket frames;
    private final TokenBucket warnings;

    Quota(int framesPerSecond, long now) {
        frames = new TokenBucket((double) framesPerSecond * Limits.BURST_SECONDS, framesPerSecond, now);
        warnings = new TokenBucket(1, 1.0 / 60, now);
    }

    boolean allowsFrame(long now) {
        return frames.tryTake(now);
    }

    boolean hasFrame(long now) {
        return frames.hasToken(now);
    }

    /** The debt is paid off before another frame is allowed. */
    void overdraw(int count, long now) {
        frames.take(frames.tryTake(now) ? count - 1 : count);
    }

    boolean allowsWarning(long now) {
        return warnings.tryTake(now);
    }
}
