package io.pinrelay.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.storage.Database;
import io.pinrelay.node.storage.Migrations;
import io.pinrelay.node.storage.TestDatabase;
import io.pinrelay.routing.mesh.Mesh;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(VertxExtension.class)
class ClusterTest {
    @Test
    void theDatabaseIsAllThatNodesNeedToTalk(Vertx vertx, @TempDir Path folder) throws IOException {
        try (TestDatabase postgres = new TestDatabase(folder)) {
            Migrations.apply(postgres.url());
            Database database = new Database(vertx, postgres.url().connectOptions(), 1, Duration.ofSeconds(20));
            UUID firstId = UUID.randomUUID();
            ClusterSettings firstSettings = onFreePorts();
            Mesh first = Cluster.of(vertx, database, firstSettings, firstId).mesh();
            first.join(List.of(), Future::succeededFuture).await();
            Mesh second = Cluster.of(vertx, database, onFreePorts(), UUID.randomUUID())
                    .mesh();
            try {
                second.join(List.of(firstSettings.address()), Future::succeededFuture)
                        .await();

                assertThat(second.ask(firstId, Buffer.buffer("echo")).await()).hasToString("echo");
            } finally {
                Future.join(first.leave(), second.leave()).await();
            }
        }
    }

    private static ClusterSettings onFreePorts() {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        while (true) {
            int port = ThreadLocalRandom.current().nextInt(10_000, 20_000);
            try {
                new ServerSocket(port, 1, loopback).close();
                new ServerSocket(port + 1, 1, loopback).close();
                return new ClusterSettings(new InetSocketAddress(loopback, port), null, List.of(0, 0), null);
            } catch (IOException taken) {
                // Try another.
            }
        }
    }
}
