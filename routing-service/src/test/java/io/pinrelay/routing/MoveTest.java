package io.pinrelay.routing;

import static io.pinrelay.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.core.placement.ClusterControl.Residence;
import io.pinrelay.core.placement.Tenure;
import io.pinrelay.routing.TestCluster.Node;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** How an admin moves one account, and how it stays where it was put. */
@ExtendWith(VertxExtension.class)
class MoveTest {
    private TestCluster cluster;

    @BeforeEach
    void createDatabase(Vertx vertx) {
        cluster = new TestCluster(vertx);
    }

    @Test
    void anAccountGoesToARegionThatCameLaterAndItsFirstDeviceDoesNotDrawItBack() {
        Node eu = cluster.start("eu").get(0);
        eu.homeOf(1);
        Tenure before = eu.claim(1).await();
        cluster.start("ap");
        Helm helm = helmOf(eu);

        assertThat(moveToRegion(helm, 1, "ap").await()).isEqualTo(new Residence("ap", "ap", null));
        assertThat(eu.sentOn).containsEntry(1L, "ap");
        assertThat(eu.lock(before)).isEmpty();
        assertThat(eu.locate(1, true).await()).isEqualTo("ap");

        // One that has never been placed goes there without a hand-over.
        assertThat(helm.residenceOf(2).await()).isEqualTo(new Residence(null, null, null));
        assertThat(moveToNode(helm, 2, "ap").await()).isEqualTo(new Residence("ap", "ap", "ap"));
        assertThat(eu.batches).containsExactly(1);
        assertThat(helm.nodesOf(List.of(1L, 2L, 3L)).await()).isEqualTo(Map.of(1L, "ap", 2L, "ap"));

        assertThatThrownBy(() -> moveToRegion(helm, 1, "mars").await()).hasMessage("no node is in region \"mars\"");
        assertThatThrownBy(() -> moveToNode(helm, 1, "mars").await()).hasMessage("node \"mars\" does not exist");
    }

    @Test
    void anchoredAccountsLeaveForADrainAndComeBackHoweverUnevenThatIs() {
        List<Node> nodes = cluster.start("eu1", "eu2");
        Helm helm = helmOf(nodes.get(1));
        LongStream.range(0, 8).forEach(nodes.get(1)::homeOf);
        Future.all(LongStream.range(0, 8)
                        .mapToObj(account -> moveToNode(helm, account, "eu1"))
                        .toList())
                .await();
        assertThat(cluster.accountsOf("eu1")).isEqualTo(8);

        helm.drain("eu1").await();
        await().until(() -> cluster.accountsOf("eu2") == 8);
        assertThat(helm.residenceOf(0).await()).isEqualTo(new Residence("eu2", "eu", "eu1"));
        assertThatThrownBy(() -> moveToNode(helm, 0, "eu1").await()).hasMessageContaining("is draining");

        helm.resume("eu1").await();
        await().until(() -> cluster.accountsOf("eu1") == 8);
        assertThat(nodes.get(0).service.isReady()).isTrue();

        // It is the one that has lost its anchor that goes to even the load out.
        assertThat(moveToRegion(helm, 3, "eu").await().anchor()).isNull();
        await().until(() -> cluster.accountsOf("eu2") > 0);
        assertThat(helm.nodesOf(LongStream.range(0, 8).boxed().toList()).await())
                .allSatisfy((account, node) -> assertThat(node).isEqualTo(account == 3 ? "eu2" : "eu1"));
    }

    @Test
    void aSingleNodeIsEveryAccountsHome() {
        Node only = cluster.start(TestCluster.identity("pi", false));
        Helm helm = helmOf(only);

        assertThat(helm.nodesOf(List.of(1L)).await()).isEqualTo(Map.of(1L, "pi"));
        assertThat(moveToNode(helm, 1, "pi").await()).isEqualTo(new Residence("pi", "pi", "pi"));
        Tenure tenure = only.claim(1).await();
        assertThat(only.lock(tenure)).containsOnly(tenure);
    }

    private static Future<Residence> moveToNode(Helm helm, long account, String node) {
        return helm.assignToNode(account, node).compose(assigned -> helm.bringHome(account));
    }

    private static Future<Residence> moveToRegion(Helm helm, long account, String region) {
        return helm.assignToRegion(account, region).compose(assigned -> helm.bringHome(account));
    }

    private Helm helmOf(Node node) {
        return node.service.helm(cluster.database("admin"));
    }
}
