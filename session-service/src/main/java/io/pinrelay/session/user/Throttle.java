package io.pinrelay.session.user;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.pinrelay.core.TokenBucket;
import java.time.InstantSource;

/** A rate limit for each of many keys. It forgets the least used past a fixed number. Thread-safe. */
final class Throttle {
    private final Cache<String, TokenBucket> buckets =
            Caffeine.newBuilder().maximumSize(20_000).executor(Runnable::run).build();
    private final int burst;
    private final double perSecond;
    private final InstantSource clock;

    Throttle(int burst, double perSecond, InstantSource clock) {
        this.burst = burst;
        this.perSecond = perSecond;
        this.clock = clock;
    }

    static Throttle hourly(int times, InstantSource clock) {
        return new Throttle(times, times / 3600.0, clock);
    }

    synchronized boolean tryTake(String key) {
        boolean allowed = allows(key);
        if (allowed) {
            count(key);
        }
        return allowed;
    }

    synchronized boolean allows(String key) {
        TokenBucket bucket = buckets.getIfPresent(key);
        return bucket == null || bucket.hasToken(clock.millis());
    }

    synchronized void count(String key) {
        buckets.get(key, _ -> new TokenBucket(burst, perSecond, clock.millis())).take();
    }
}
