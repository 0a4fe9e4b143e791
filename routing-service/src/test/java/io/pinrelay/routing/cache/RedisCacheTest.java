package io.pinrelay.routing.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pinrelay.core.lookup.SharedCache;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(VertxExtension.class)
class RedisCacheTest {
    private Path folder;
    private int port;
    private Process server;
    private SharedCache cache;

    @BeforeEach
    void connect(Vertx vertx, @TempDir Path folder) throws IOException {
        this.folder = folder;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        // Before Redis is there: a node must start without it.
        cache = new RedisCache(vertx, url(), "ours");
        startRedis();
        awaitWorking(cache);
    }

    @AfterEach
    void stopRedis() throws InterruptedException {
        server.destroyForcibly().waitFor();
    }

    @Test
    void givesBackTheKeysThatItHas() {
        Map<String, String> many = IntStream.range(0, 10_000).boxed().collect(toMap(i -> "key" + i, i -> "wért " + i));
        cache.put(many);

        await().until(() -> cache.get(List.of("key9999")).await().size() == 1);
        assertThat(cache.get(List.of("key1", "missing", "key2")).await())
                .isEqualTo(Map.of("key1", "wért 1", "key2", "wért 2"));
        await().until(() -> cache.get(many.keySet()).await().equals(many));
        assertThat(cache.get(List.of()).await()).isEmpty();
    }

    @Test
    void hintsExpire() throws Exception {
        assertThat(Long.parseLong(run("redis-cli -p " + port + " --no-auth-warning -a secret ttl pinrelay:ours:probe")))
                .isPositive();
    }

    @Test
    void clustersThatShareARedisDoNotSeeEachOther(Vertx vertx) {
        SharedCache theirs = new RedisCache(vertx, url(), "theirs");
        awaitWorking(theirs);
        cache.put(Map.of("key", "value"));

        await().until(() -> cache.get(List.of("key")).await().size() == 1);
        assertThat(theirs.get(List.of("key")).await()).isEmpty();
    }

    @Test
    void isEmptyWhileRedisIsStopped() throws Exception {
        stopRedis();
        assertEmptyWithoutWaiting();

        startRedis();
        awaitWorking(cache);
    }

    @Test
    void isEmptyWhileRedisIsFrozen() throws Exception {
        run("kill -STOP " + server.pid());
        assertEmptyWithoutWaiting();
        await().during(Duration.ofSeconds(2))
                .until(() -> cache.get(List.of("probe")).isComplete());

        run("kill -CONT " + server.pid());
        awaitWorking(cache);
    }

    private void assertEmptyWithoutWaiting() {
        assertThat(cache.get(List.of("probe")).await()).isEmpty();
        cache.put(Map.of("key", "value"));
        Future<Map<String, String>> next = cache.get(List.of("probe"));
        assertThat(next.result()).isEmpty();
    }

    private static void awaitWorking(SharedCache cache) {
        await().atMost(Duration.ofSeconds(30)).until(() -> {
            cache.put(Map.of("probe", "here"));
            return !cache.get(List.of("probe")).await().isEmpty();
        });
    }

    private String url() {
        return "redis://:secret@127.0.0.1:" + port;
    }

    private void startRedis() throws IOException {
        server = new ProcessBuilder(
                        "redis-server", "--bind", "127.0.0.1", "--port", "" + port, "--requirepass", "secret")
                .directory(folder.toFile())
                .redirectOutput(Redirect.DISCARD)
                .start();
    }

    private static String run(String command) throws Exception {
        Process process = new ProcessBuilder("sh", "-c", command).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        assertThat(process.waitFor()).isZero();
        return output;
    }
}
