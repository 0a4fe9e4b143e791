package io.pinrelay.routing;

import static io.pinrelay.routing.TestCluster.identity;
import static io.pinrelay.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.core.StartFailure;
import io.pinrelay.core.placement.Tenure;
import io.pinrelay.routing.TestCluster.Node;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Who may hold a lease, and what the fence lets through. */
@ExtendWith(VertxExtension.class)
class LeaseTest {
    private TestCluster cluster;

    @BeforeEach
    void createDatabase(Vertx vertx) {
        cluster = new TestCluster(vertx);
    }

    @Test
    void aClaimEndsTheTenureBeforeIt() {
        Node one = single("one");
        Tenure old = one.claim(1).await();
        Tenure other = one.claim(2).await();
        Tenure current = one.claim(1).await();

        assertThat(one.lock(old, other, current, new Tenure(3, 1))).containsOnly(other, current);
        assertThat(one.lock()).isEmpty();
    }

    @Test
    void aClaimWaitsForTheTransactionThatHoldsTheFence() {
        Node one = single("one");
        Tenure tenure = one.claim(1).await();
        Promise<Void> fenced = Promise.promise();
        Promise<Void> written = Promise.promise();
        cluster.database("writer")
                .transaction(sql -> one.service
                        .placement()
                        .lock(sql, List.of(tenure))
                        .compose(held -> {
                            fenced.complete();
                            return written.future();
                        }));
        fenced.future().await();

        Future<Tenure> claim = one.claim(1);
        await().until(() -> cluster.postgres.waitsOn(""));
        assertThat(claim.isComplete()).isFalse();

        written.complete();
        assertThat(claim.await()).isEqualTo(new Tenure(1, 2));
    }

    @Test
    void aSingleNodeSharesItsDatabaseWithNobody() {
        Node one = single("one");
        one.claim(1).await();
        assertThatThrownBy(() -> single("two")).isInstanceOf(StartFailure.class).hasMessageContaining("\"one\"");
        assertThatThrownBy(() -> cluster.start("eu")).isInstanceOf(StartFailure.class);

        one.stop();
        Node eu = cluster.start("eu").get(0);

        assertThat(eu.homeOf(1)).isEqualTo("eu");
        assertThatThrownBy(() -> single("one")).isInstanceOf(StartFailure.class).hasMessageContaining("\"eu\"");
    }

    @Test
    void aNameIsRefusedWhileItsNodeLives() {
        Node old = cluster.start("eu").get(0);
        old.homeOf(1);
        NodeIdentity namesake = identity(UUID.randomUUID(), "eu", true);
        assertThatThrownBy(() -> cluster.start(namesake))
                .isInstanceOf(StartFailure.class)
                .hasMessageContaining("named \"eu\"");

        old.stop();
        cluster.postgres.execute("update routing.node set state = 'up', lease_ends = now()");
        Node replacement = cluster.start(namesake);

        assertThat(replacement.homeOf(1)).isEqualTo("eu");
        assertThat(replacement.claim(1).await().epoch()).isEqualTo(3);
    }

    @Test
    void theSameIdReclaimsAtOnceAndKeepsItsTenures() {
        Node before = single("one");
        Tenure tenure = before.claim(1).await();

        Node after = single("one");

        assertThat(after.lock(tenure)).containsOnly(tenure);
        assertThatThrownBy(() -> before.claim(1).await()).hasMessageContaining("lost its lease");
        await().until(before.service.displaced()::isComplete);
        after.stop();
        assertThat(after.service.displaced().isComplete()).isFalse();
        assertThat(single("one").lock(tenure)).containsOnly(tenure);
    }

    @Test
    void aSingleNodeOutlastsPostgresUnlessAnotherCame() {
        Node one = single("one");
        Tenure tenure = one.claim(1).await();
        cluster.postgres.cutOff("one");
        cluster.expire("one");
        assertThat(one.homeOf(2)).isEqualTo("one");
        cluster.postgres.letIn("one");
        await().until(() -> cluster.postgres.number("select count(*) from routing.node where lease_ends > now()") == 1);
        assertThat(one.timesForgotten).hasValue(0);

        cluster.postgres.cutOff("one");
        cluster.expire("one");
        Node two = single("two");
        cluster.postgres.letIn("one");

        assertThat(one.lock(tenure)).isEmpty();
        assertThat(two.claim(1).await().epoch()).isGreaterThan(tenure.epoch());
        await().until(one.service.displaced()::isComplete);
    }

    @Test
    void aVoidedLeaseEndsItsTenuresBeforeAnyIsPlacedAgain() {
        Node eu = cluster.start("eu").get(0);
        eu.homeOf(1);
        Tenure tenure = eu.claim(1).await();
        cluster.postgres.cutOff("eu");
        cluster.expire("eu");

        new Nodes(cluster.database("operator")).remove("eu").await();
        assertThat(eu.lock(tenure)).isEmpty();

        cluster.postgres.letIn("eu");
        // It still counts as ready for a moment after it has forgotten, so the new lease is waited for first.
        await().until(() -> cluster.nodesThatAre("up") == 1 && eu.service.isReady());
        assertThat(eu.timesForgotten).hasValue(1);
        assertThat(eu.lock(tenure)).isEmpty();
        assertThat(eu.homeOf(1)).isEqualTo("eu");
        assertThat(eu.claim(1).await().epoch()).isGreaterThan(tenure.epoch());
    }

    private Node single(String name) {
        return cluster.start(identity(name, false));
    }
}
