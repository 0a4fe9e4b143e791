package io.pinrelay.routing;

import static io.pinrelay.routing.TestCluster.awaitReadings;
import static io.pinrelay.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.pinrelay.core.placement.Tenure;
import io.pinrelay.routing.TestCluster.Node;
import io.pinrelay.routing.rules.NodeState;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** How accounts leave a living node, and what an operator can do. */
@ExtendWith(VertxExtension.class)
class DrainTest {
    private TestCluster cluster;

    @BeforeEach
    void createDatabase(Vertx vertx) {
        cluster = new TestCluster(vertx);
    }

    @Test
    void aDrainSendsEveryAccountOnAndTheyReturnToTheirRegion() {
        List<Node> nodes = cluster.start("eu", "us");
        Node eu = nodes.get(0);
        place(eu, 0, 3_000);
        LongStream.range(0, 61).forEach(account -> eu.claim(account).await());

        eu.service.drain().await();

        // One goes ahead, the others in memory follow in steps, and the idle ones in bulk.
        assertThat(eu.batches).hasSize(23).startsWith(1).endsWith(2_000, 939);
        assertThat(eu.batches.subList(1, 21)).containsOnly(3);
        assertThat(eu.sentOn).hasSize(3_000);
        assertThat(eu.timesTunnelsClosed).hasPositiveValue();
        assertThat(eu.service.isReady()).isFalse();
        assertThat(eu.homeOf(0)).isEqualTo("us");
        assertThat(eu.homeOf(3_000)).isEqualTo("us");

        eu.stop();
        cluster.start("eu");
        await().until(() -> cluster.accountsOf("eu") > 0);
        assertThat(nodes.get(1).batches).containsOnly(60);
    }

    @Test
    void nodesThatDrainAtOnceGiveEachOtherNothing() {
        List<Node> nodes = cluster.start("eu1", "eu2", "us");
        place(nodes.get(0), 0, 100);

        // No account moves before Postgres has heard of both drains: that is what makes them simultaneous.
        List<Future<Void>> drains = new ArrayList<>();
        cluster.postgres.holding("lock table routing.placement in exclusive mode", () -> {
            nodes.subList(0, 2).forEach(node -> drains.add(node.service.drain()));
            await().until(() -> cluster.nodesThatAre("draining") == 2);
        });
        Future.all(drains).await();

        assertThat(cluster.accountsOf("us")).isEqualTo(100);
        assertThat(cluster.postgres.number("select max(epoch) from routing.placement"))
                .isEqualTo(2);
    }

    @Test
    void withNowhereToGoANodeKeepsItsAccounts() {
        Node eu = cluster.start("eu").get(0);
        eu.homeOf(1);
        Tenure tenure = eu.claim(1).await();

        eu.service.drain().await();
        eu.stop();

        assertThat(eu.batches).isEmpty();
        assertThat(cluster.start("eu").get(0).lock(tenure)).containsOnly(tenure);
    }

    @Test
    void anOperatorDrainsANodeThroughPostgres(Vertx vertx) {
        List<Node> nodes = cluster.start("eu", "us");
        Nodes operator = new Nodes(cluster.database("operator"));
        place(nodes.get(0), 0, 5);
        assertThatThrownBy(() -> operator.drain("mars").await()).hasMessage("node \"mars\" does not exist");
        assertThatThrownBy(() -> operator.remove("eu").await()).hasMessageContaining("is alive");

        operator.drain("eu").await();
        operator.awaitDrained(vertx, "eu").await();

        nodes.get(1).claim(0).await();
        awaitReadings(nodes);
        awaitReadings(nodes);
        assertThat(operator.list().await())
                .extracting(NodeSummary::name, NodeSummary::state, NodeSummary::accounts, NodeSummary::connections)
                .containsExactly(tuple("eu", NodeState.DRAINING, 0L, 0), tuple("us", NodeState.UP, 5L, 2));
        assertThat(nodes.get(0).service.isReady()).isFalse();
        assertThat(nodes.get(0).timesTunnelsClosed).hasValue(1);
        assertThatThrownBy(() -> operator.drain("us").await()).hasMessageContaining("no other node is up");
    }

    @Test
    void removingOneOfTwoDeadNodesLetsTheLastTakeOverBoth() {
        List<Node> nodes = cluster.start("asia", "eu", "us");
        place(nodes.get(0), 0, 3);
        place(nodes.get(1), 3, 6);
        // Neither lease ends before both nodes are gone, or the two that were left would take the first over.
        List<Node> dead = nodes.subList(0, 2);
        dead.forEach(node -> cluster.postgres.cutOff(node.identity.name()));
        dead.forEach(Node::leaveMesh);
        dead.forEach(node -> cluster.expire(node.identity.name()));
        awaitReadings(nodes.subList(2, 3));
        awaitReadings(nodes.subList(2, 3));
        assertThat(cluster.accountsOf("us")).isZero();

        new Nodes(cluster.database("operator")).remove("asia").await();

        await().until(() -> cluster.accountsOf("us") == 6);
    }

    private static void place(Node entry, long from, long to) {
        Future.all(LongStream.range(from, to)
                        .mapToObj(account -> entry.locate(account, false))
                        .toList())
                .await();
    }
}
