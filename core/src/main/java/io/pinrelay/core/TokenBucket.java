package io.pinrelay.core;

/** Allows a steady rate with bursts. Time is passed in, and may step backwards. Not thread-safe. */
public final class TokenBucket {
    private final double capacity;
    private final double perMilli;
    private double tokens;
    private long filledAt;

    public TokenBucket(double capacity, double perSecond, long now) {
        this.capacity = capacity;
        this.perMilli = perSecond / 1000;
        this.tokens = capacity;
        this.filledAt = now;
    }

    public boolean hasToken(long now) {
        if (now != filledAt) {
            tokens = Math.min(capacity, tokens + Math.max(0, now - filledAt) * perMilli);
            filledAt = now;
        }
        // The margin keeps a rounding error from costing a whole token.
        return tokens > 0.999_999;
    }

    public boolean isFull(long now) {
        return hasToken(now) && tokens >= capacity;
    }

    /** Takes a token even if there is none; the debt is paid off first. */
    public void take() {
        take(1);
    }

    public void take(int count) {
        tokens -= count;
    }

    public boolean tryTake(long now) {
        boolean allowed = hasToken(now);
        if (allowed) {
            take();
        }
        return allowed;
    }
}
