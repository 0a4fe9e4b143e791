package io.pinrelay.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.pinrelay.core.StartFailure;
import io.pinrelay.core.lookup.SharedCache;
import io.pinrelay.core.placement.Tenure;
import io.pinrelay.core.storage.Database;
import io.pinrelay.node.storage.Migrations;
import io.pinrelay.node.storage.TestDatabase;
import io.pinrelay.routing.NodeIdentity;
import io.pinrelay.routing.RoutingService;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(VertxExtension.class)
class RoutingTest {
    private static final NodeIdentity ONE = new NodeIdentity(UUID.randomUUID(), "one", "eu", null, 1, null, 0, 0);
    private static final NodeIdentity TWO = new NodeIdentity(UUID.randomUUID(), "two", "eu", null, 1, null, 0, 0);
    private static TestDatabase postgres;

    private Vertx vertx;
    private Database database;

    @BeforeAll
    static void startPostgres(@TempDir Path folder) throws IOException {
        postgres = new TestDatabase(folder);
        Migrations.apply(postgres.url());
    }

    @AfterAll
    static void stopPostgres() throws IOException {
        postgres.close();
    }

    @BeforeEach
    void startAfresh(Vertx given) {
        postgres.sql("truncate routing.node, routing.placement");
        vertx = given;
        database = new Database(vertx, postgres.url().connectOptions(), 3, Duration.ofSeconds(20));
    }

    @Test
    void aClaimEndsTheTenureBeforeIt() {
        RoutingService one = start(ONE);
        Tenure old = one.placement().claim(1).await();
        Tenure other = one.placement().claim(2).await();
        Tenure current = one.placement().claim(1).await();

        assertThat(current.epoch()).isGreaterThan(old.epoch());
        assertThat(lock(one, old, other, current, new Tenure(3, 1))).containsOnly(other, current);
        assertThat(lock(one)).isEmpty();
    }

    @Test
    void aClaimWaitsForTheTransactionThatHoldsTheFence() {
        RoutingService one = start(ONE);
        Tenure tenure = one.placement().claim(1).await();
        Promise<Void> fenced = Promise.promise();
        Promise<Void> written = Promise.promise();
        database.transaction(sql -> one.placement().lock(sql, List.of(tenure)).compose(held -> {
            fenced.complete();
            return written.future();
        }));
        fenced.future().await();

        Future<Tenure> claim = one.placement().claim(1);
        await().until(() -> postgres.sql("select 1 from pg_locks where not granted") != null);
        assertThat(claim.isComplete()).isFalse();

        written.complete();
        assertThat(claim.await()).isEqualTo(new Tenure(1, 2));
    }

    @Test
    void aSecondNodeGetsInOnlyAfterACleanStop() {
        RoutingService one = start(ONE);
        assertThatThrownBy(() -> start(TWO)).isInstanceOf(StartFailure.class).hasMessageContaining("\"one\"");

        vertx.undeploy(one.deploymentID()).await();

        assertThat(start(TWO).placement().claim(1).await()).isEqualTo(new Tenure(1, 1));
    }

    @Test
    void theSameIdReclaimsAtOnceAndKeepsItsTenures() {
        RoutingService before = start(ONE);
        Tenure tenure = before.placement().claim(1).await();

        RoutingService after = start(ONE);

        assertThat(lock(after, tenure)).containsOnly(tenure);
        assertThatThrownBy(() -> before.placement().claim(1).await()).hasMessageContaining("lost its lease");
        await().until(before.displaced()::isComplete);
        assertThat(after.displaced().isComplete()).isFalse();
    }

    @Test
    void aLeaseThatRanOutIsRenewedUnlessAnotherNodeCame() {
        RoutingService one = start(ONE);
        Tenure tenure = one.placement().claim(1).await();
        postgres.sql("update routing.node set lease_ends = now()");
        await().until(() -> postgres.sql("select 1 from routing.node where lease_ends > now()") != null);

        postgres.sql("update routing.node set lease_ends = now()");
        start(TWO).placement().claim(1).await();

        assertThat(lock(one, tenure)).isEmpty();
        assertThatThrownBy(() -> one.placement().claim(1).await()).hasMessageContaining("lost its lease");
        await().until(one.displaced()::isComplete);
    }

    private RoutingService start(NodeIdentity identity) {
        var service = new RoutingService(database, database, identity, null, SharedCache.NONE);
        vertx.deployVerticle(service).await();
        return service;
    }

    private Set<Tenure> lock(RoutingService service, Tenure... tenures) {
        return database.transaction(sql -> service.placement().lock(sql, List.of(tenures)))
                .await();
    }
}
