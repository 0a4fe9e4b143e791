package io.pinrelay.routing;

import static io.pinrelay.routing.TestCluster.awaitReadings;
import static io.pinrelay.routing.TestCluster.identity;
import static io.pinrelay.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.core.placement.NotHome;
import io.pinrelay.core.placement.Tenure;
import io.pinrelay.routing.TestCluster.Node;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.util.List;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Where logins are sent. */
@ExtendWith(VertxExtension.class)
class LocateTest {
    private TestCluster cluster;

    @BeforeEach
    void createDatabase(Vertx vertx) {
        cluster = new TestCluster(vertx);
    }

    @Test
    void newAccountsAreSpreadOverTheRegionThatTheyEnterBy() {
        List<Node> nodes = cluster.start("eu1", "eu2", "us");
        assertThat(nodes.get(1).homeOf(0)).isEqualTo("eu2");

        LongStream.range(1, 20).forEach(nodes.get(1)::homeOf);

        assertThat(cluster.accountsOf("eu1")).isEqualTo(10);
        assertThat(cluster.accountsOf("eu2")).isEqualTo(10);
        assertThat(nodes.get(2).homeOf(0)).isEqualTo("eu2");
        assertThatThrownBy(() -> nodes.get(2).claim(0).await()).isInstanceOf(NotHome.class);
        assertThatThrownBy(() -> nodes.get(2).claim(99).await()).isInstanceOf(NotHome.class);
    }

    @Test
    void nodesThatRaceForNewAccountsAgree() {
        List<Node> nodes = cluster.start("eu", "us", "asia");
        List<List<Future<String>>> answers = LongStream.range(0, 500)
                .mapToObj(account ->
                        nodes.stream().map(node -> node.locate(account, false)).toList())
                .toList();

        for (List<Future<String>> homes : answers) {
            assertThat(homes.stream().map(home -> home.await()).distinct()).hasSize(1);
        }
    }

    @Test
    void onlyTheFirstDeviceDrawsAnAccountToItsRegion() {
        List<Node> nodes = cluster.start("eu", "us");
        Node eu = nodes.get(0);
        Node us = nodes.get(1);
        us.homeOf(1);
        Tenure abroad = us.claim(1).await();

        assertThat(eu.locate(1, true).await()).isEqualTo("eu");

        assertThat(us.sentOn).containsEntry(1L, "eu");
        assertThat(us.lock(abroad)).isEmpty();
        assertThat(us.locate(1, true).await()).isEqualTo("eu");
    }

    @Test
    void aDeviceGoesToThePresentHomeIfThatCannotLetGo() {
        List<Node> nodes = cluster.start("eu", "us");
        nodes.get(1).homeOf(1);
        nodes.get(1).flushFails = true;

        assertThat(nodes.get(0).locate(1, true).await()).isEqualTo("us");
    }

    @Test
    void whatTheSharedCacheHoldsChangesNoAnswer() {
        Node eu = cluster.start("eu").get(0);
        LongStream.range(0, 4).forEach(eu::homeOf);
        cluster.cached.put("home:0", "garbage");
        cluster.cached.put("home:1", "a b c");
        cluster.cached.put("home:2", UUID.randomUUID() + " 1 true");
        cluster.cached.put("home:3", identity("us", true).id() + " 0 true");

        Node us = cluster.start("us").get(0);

        assertThat(LongStream.range(0, 4).mapToObj(us::homeOf)).containsOnly("eu");
    }

    @Test
    void warmLookUpsNeedNoPostgres() {
        List<Node> nodes = cluster.start("eu", "us");
        Node eu = nodes.get(0);
        List<Future<Tenure>> claims = LongStream.range(0, 10_000)
                .mapToObj(account -> eu.locate(account, true).compose(home -> eu.claim(account)))
                .toList();
        Future.all(claims).await();
        Node asia = cluster.start("asia").get(0);
        List.of("eu", "us", "asia").forEach(cluster.postgres::cutOff);

        for (Node node : List.of(eu, nodes.get(1), asia)) {
            List<Future<String>> homes = LongStream.range(0, 10_000)
                    .mapToObj(account -> node.locate(account, true))
                    .toList();
            assertThat(homes.stream().map(home -> home.await())).containsOnly("eu");
        }
        assertThatThrownBy(() -> eu.homeOf(10_000)).isInstanceOf(Exception.class);
    }

    @Test
    void aLoginWaitsForTheTakeoverOfAHomeThatIsCutOff() {
        List<Node> nodes = cluster.start("eu1", "eu2", "us");
        Node home = nodes.get(0);
        Node us = nodes.get(2);
        LongStream.range(0, 10).forEach(home::homeOf);
        Tenure tenure = home.claim(0).await();

        home.isolate();
        awaitReadings(List.of(us));

        assertThat(us.homeOf(0)).isEqualTo("eu2");
        assertThat(home.lock(tenure)).isEmpty();
        await().until(() -> !home.service.isReady());
        assertThat(home.timesForgotten).hasValue(1);
        assertThatThrownBy(() -> home.homeOf(0)).hasMessageContaining("cut off");
        await().until(() -> cluster.accountsOf("eu2") == 10);

        home.heal();
        await().until(() -> home.service.isReady()
                && "eu2".equals(home.locate(0, false).otherwiseEmpty().await()));
    }

    @Test
    void aHomeThatLivesOutsideTheMeshIsTunnelledTo() {
        List<Node> nodes = cluster.start("eu", "us");
        nodes.get(1).homeOf(1);

        nodes.get(1).leaveMesh();
        awaitReadings(nodes);

        assertThat(nodes.get(0).homeOf(1)).isEqualTo("tunnel");
    }
}
