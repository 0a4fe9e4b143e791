package io.pinrelay.job.sidekiq;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.pinrelay.core.net.RedisUrls;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisOptions;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import org.jspecify.annotations.Nullable;

/**
 * Connections to Redis, made when they are needed. Any failure ends them, so that the next request finds the new primary
 * after a failover. The bridge's context owns it.
 */
final class RedisLink {
    private static final int PATIENCE_SECONDS = 10;

    private final Vertx vertx;
    private final RedisOptions options;
    private @Nullable Redis client;

    RedisLink(Vertx vertx, String url) {
        this.vertx = vertx;
        options =
                new RedisOptions().setConnectionString(RedisUrls.forVertx(url)).setMaxPoolSize(2);
        options.getNetClientOptions().setHostnameVerificationAlgorithm("HTTPS");
    }

    Future<Response> send(Request request) {
        if (client == null) {
            client = Redis.createClient(vertx, options);
        }
        Redis used = client;
        return used.send(request).timeout(PATIENCE_SECONDS, SECONDS).onFailure(cause -> {
            if (used.equals(client)) {
                close();
            }
        });
    }

    void close() {
        Redis open = client;
        client = null;
        if (open != null) {
            open.close();
        }
    }
}
