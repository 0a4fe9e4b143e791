package io.pinrelay.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.storage.Database;
import io.pinrelay.routing.mesh.Mesh;
import io.pinrelay.testkit.FreePorts;
import io.pinrelay.testkit.TestPostgres;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.junit5.VertxExtension;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class ClusterTest {
    @Test
    void theDatabaseIsAllThatNodesNeedToTalk(Vertx vertx) {
        Database database = new Database(vertx, new TestPostgres("node").options(), 1, Duration.ofSeconds(20));
        UUID firstId = UUID.randomUUID();
        ClusterSettings firstSettings = onFreePorts();
        Mesh first = Cluster.of(vertx, database, firstSettings, firstId).mesh();
        first.join(List.of(), Future::succeededFuture).await();
        Mesh second =
                Cluster.of(vertx, database, onFreePorts(), UUID.randomUUID()).mesh();
        try {
            second.join(List.of(firstSettings.address()), Future::succeededFuture)
                    .await();

            assertThat(second.ask(firstId, Buffer.buffer("echo")).await()).hasToString("echo");
        } finally {
            Future.join(first.leave(), second.leave()).await();
        }
    }

    private static ClusterSettings onFreePorts() {
        var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), FreePorts.take(2));
        return new ClusterSettings(address, null, List.of(0, 0), null);
    }
}
