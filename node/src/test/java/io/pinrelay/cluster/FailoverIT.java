package io.pinrelay.cluster;

import static io.pinrelay.cluster.rig.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pinrelay.cluster.rig.Owner;
import io.pinrelay.cluster.rig.Pair;
import io.pinrelay.cluster.scenario.Failover;
import io.pinrelay.cluster.scenario.HandOver;
import io.pinrelay.cluster.scenario.RollingRestart;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class FailoverIT extends OnSharedCluster {
    /** Longer than a lease, and than the 30 s after which a node without Postgres may yield. */
    private static final Duration LONG_OUTAGE = Duration.ofSeconds(35);

    @Test
    void aKilledHomeLosesNoEditAndNotTheLastCommand() throws Exception {
        Failover.kill(cluster);
    }

    @Test
    void aFrozenHomeIsTakenOverAndRejoins() {
        Failover.freeze(cluster);
    }

    @Test
    void aHomeFrozenInsideATransactionBlocksNobody() throws Exception {
        Failover.freezeInTransaction(cluster);
    }

    @Test
    void aRollingRestartKeepsEveryReadingOnce() throws Exception {
        RollingRestart.play(cluster, 150);
    }

    @Test
    void twoNodesKeepRelayingWithoutPostgresAndTheThird() throws Exception {
        Owner lost = Owner.homedAt(cluster, eu);
        Owner owner = Owner.homedAt(cluster, us);
        try (Pair direct = owner.meet(us, us);
                Pair tunnelled = Owner.homedAt(cluster, ap).meet(us, ap)) {
            eu.kill();
            cluster.postgres.crash();

            // A connection that closes stays closed, so the first failure is final.
            await().dontCatchUncaughtExceptions()
                    .during(LONG_OUTAGE)
                    .atMost(LONG_OUTAGE.multipliedBy(2))
                    .untilAsserted(() -> {
                        direct.relay();
                        tunnelled.relay();
                    });
            assertThat(us.get("/readyz")).isEqualTo(200);
            owner.meet(us, us).close();

            cluster.postgres.start();
            lost.meetAgain(us, ap).close();
            tunnelled.relay();
            eventually(() -> tunnelled.edit(2, "Postgres is back"));
        }
    }

    @Test
    void twoNodesKilledTogetherLeaveAWorkingBus() throws Exception {
        Owner owner = Owner.homedAt(cluster, eu);
        eu.signal("KILL");
        us.kill();
        eu.kill();

        cluster.mend();

        owner.assertOneHome();
        HandOver.assertBusWorks(cluster);
    }
}
