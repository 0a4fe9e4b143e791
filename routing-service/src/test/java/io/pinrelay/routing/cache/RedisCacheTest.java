package io.pinrelay.routing.cache;

import static io.pinrelay.testkit.Patience.await;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.lookup.SharedCache;
import io.pinrelay.testkit.TestRedis;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class RedisCacheTest {
    private final TestRedis redis = new TestRedis("secret");
    private SharedCache cache;

    @BeforeEach
    void connect(Vertx vertx) {
        // Before Redis is there: a node must start without it.
        cache = new RedisCache(vertx, redis.url(), "ours");
        redis.start();
        awaitWorking(cache);
    }

    @AfterEach
    void stopRedis() {
        redis.close();
    }

    @Test
    void givesBackTheKeysThatItHas() {
        Map<String, String> many = IntStream.range(0, 10_000).boxed().collect(toMap(i -> "key" + i, i -> "wért " + i));
        cache.put(many);
        // A read that queues behind these writes may be late, which ends the connection. The one more is the probe.
        await().until(() -> redis.number("dbsize") == many.size() + 1);

        assertThat(await().until(
                                () -> cache.get(List.of("key1", "missing", "key2"))
                                        .await(),
                                found -> !found.isEmpty()))
                .isEqualTo(Map.of("key1", "wért 1", "key2", "wért 2"));
        await().until(() -> cache.get(many.keySet()).await().equals(many));
        assertThat(cache.get(List.of()).await()).isEmpty();
    }

    @Test
    void takesAPasswordAsRedisCliDoes(Vertx vertx) {
        redis.command("acl", "setuser", "default", ">a+b=");
        redis.command("acl", "setuser", "relay", "on", "~*", "+@all", ">c+d/");

        for (String login : List.of(":a+b=", "a+b=", "relay:c+d%2F")) {
            awaitWorking(new RedisCache(vertx, "redis://" + login + "@127.0.0.1:" + redis.port(), login));
        }
    }

    @Test
    void hintsExpire() {
        assertThat(redis.number("ttl", "pinrelay:ours:probe")).isPositive();
    }

    @Test
    void clustersThatShareARedisDoNotSeeEachOther(Vertx vertx) {
        SharedCache theirs = new RedisCache(vertx, redis.url(), "theirs");
        awaitWorking(theirs);
        cache.put(Map.of("key", "value"));

        await().until(() -> cache.get(List.of("key")).await().size() == 1);
        assertThat(await().until(() -> theirs.get(List.of("key", "probe")).await(), found -> !found.isEmpty()))
                .containsOnlyKeys("probe");
    }

    @Test
    void isEmptyWhileRedisIsStopped() {
        redis.kill();
        assertEmptyWithoutWaiting();

        redis.start();
        awaitWorking(cache);
    }

    @Test
    void isEmptyWhileRedisIsFrozen() {
        redis.freeze();
        assertEmptyWithoutWaiting();
        await().during(Duration.ofSeconds(2))
                .until(() -> cache.get(List.of("probe")).isComplete());

        redis.thaw();
        awaitWorking(cache);
    }

    private void assertEmptyWithoutWaiting() {
        assertThat(cache.get(List.of("probe")).await()).isEmpty();
        cache.put(Map.of("key", "value"));
        Future<Map<String, String>> next = cache.get(List.of("probe"));
        assertThat(next.result()).isEmpty();
    }

    private static void awaitWorking(SharedCache cache) {
        await().until(() -> {
            cache.put(Map.of("probe", "here"));
            return !cache.get(List.of("probe")).await().isEmpty();
        });
    }
}
