package io.pinrelay.routing.cache;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.pinrelay.core.Hop;
import io.pinrelay.core.Trouble;
import io.pinrelay.core.lookup.SharedCache;
import io.pinrelay.core.net.RedisUrls;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.internal.VertxInternal;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.RedisOptions;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Shared hints in Redis, over one pipelined connection. The first answer that is late or missing ends that connection,
 * and until a new one has answered the cache is empty, so that nobody waits for a Redis that is away.
 */
public final class RedisCache implements SharedCache {
    private static final Duration TIME_TO_LIVE = Duration.ofHours(24);

    /** Long enough for a Redis in another region. */
    private static final long TIMEOUT_MILLIS = 500;

    private static final long CONNECT_MILLIS = 3000;
    private static final long RETRY_MILLIS = 1000;
    private static final int MAX_UNANSWERED = 100_000;

    private final Context context;
    private final RedisOptions options;
    private final String prefix;
    private final Trouble trouble = new Trouble(RedisCache.class, "Doing without Redis");
    private @Nullable Redis client;
    private volatile @Nullable RedisConnection connection;
    private boolean reported;

    /**
     * Connects in the background, and closes with Vert.x.
     *
     * @param cluster what sets this cluster's keys apart from those of others in the same Redis
     */
    public RedisCache(Vertx vertx, String url, String cluster) {
        context = ((VertxInternal) vertx).createEventLoopContext();
        options =
                new RedisOptions().setConnectionString(RedisUrls.forVertx(url)).setMaxWaitingHandlers(MAX_UNANSWERED);
        options.getNetClientOptions().setConnectTimeout((int) CONNECT_MILLIS).setHostnameVerificationAlgorithm("HTTPS");
        prefix = "pinrelay:" + cluster + ":";
        context.runOnContext(_ -> connect());
    }

    @Override
    public Future<Map<String, String>> get(Collection<String> keys) {
        RedisConnection redis = connection;
        if (redis == null || keys.isEmpty()) {
            return Future.succeededFuture(Map.of());
        }
        List<String> asked = List.copyOf(keys);
        Request request = Request.cmd(Command.MGET);
        asked.forEach(key -> request.arg(prefix + key));
        return Hop.to(context, () -> watched(redis, redis.send(request)))
                .map(values -> found(asked, values))
                .otherwise(Map.of());
    }

    @Override
    public void put(Map<String, String> entries) {
        RedisConnection redis = connection;
        if (redis == null || entries.isEmpty()) {
            return;
        }
        List<Request> requests = entries.entrySet().stream()
                .map(entry -> Request.cmd(Command.SET)
                        .arg(prefix + entry.getKey())
                        .arg(entry.getValue())
                        .arg("EX")
                        .arg(TIME_TO_LIVE.toSeconds()))
                .toList();
        // A Redis that is full or read-only refuses these and still answers reads. One that hangs fails the next read.
        context.runOnContext(_ -> redis.batch(requests).onFailure(trouble::report));
    }

    private static Map<String, String> found(List<String> keys, Response values) {
        Map<String, String> found = new HashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            Response value = values.get(i);
            if (value != null) {
                found.put(keys.get(i), value.toString());
            }
        }
        return found;
    }

    private Future<Response> watched(RedisConnection redis, Future<Response> answer) {
        return answer.timeout(TIMEOUT_MILLIS, MILLISECONDS).onFailure(cause -> {
            report(cause);
            lost(redis);
        });
    }

    /** Each attempt has a client of its own, because closing that is what ends a connection that hangs. */
    private void connect() {
        client = Redis.createClient(context.owner(), options);
        client.connect()
                .timeout(CONNECT_MILLIS, MILLISECONDS)
                .onComplete(
                        redis -> {
                            // No trouble yet: Redis hangs up on idle clients, and so does Vert.x when it closes.
                            redis.exceptionHandler(cause -> lost(redis));
                            redis.endHandler(_ -> lost(redis));
                            connection = redis;
                            reported = false;
                        },
                        cause -> {
                            report(cause);
                            reconnectLater();
                        });
    }

    @SuppressWarnings("ReferenceEquality")
    private void lost(RedisConnection redis) {
        if (connection == redis) {
            connection = null;
            reconnectLater();
        }
    }

    /** Once for each time that Redis is away. */
    private void report(Throwable cause) {
        if (!reported) {
            reported = true;
            trouble.report(cause);
        }
    }

    private void reconnectLater() {
        if (client != null) {
            client.close();
        }
        context.owner().setTimer(RETRY_MILLIS, timer -> connect());
    }
}
