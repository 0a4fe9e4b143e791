package io.pinrelay.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import io.pinrelay.cluster.rig.Cluster;
import io.pinrelay.cluster.rig.InSandbox;
import io.pinrelay.cluster.rig.Member;
import io.pinrelay.cluster.rig.Owner;
import io.pinrelay.cluster.rig.Pair;
import io.pinrelay.cluster.scenario.Distance;
import io.pinrelay.cluster.scenario.Partition;
import io.pinrelay.e2e.client.App;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;

/** Nodes on hosts of their own, with a network between them that can be cut or slowed down. */
@ExtendWith(InSandbox.class)
@Execution(CONCURRENT)
class NetworkIT {
    /** The check of origins only needs hosts of their own, and saves a cluster by going first here. */
    @Test
    void tunnelsKeepAClientsOriginAndAHomeCutOffFromAllIsTakenOver() throws IOException {
        try (var cluster = new Cluster(Partition.HOME_FROM_ALL.name())) {
            cluster.start();
            assertTunnelsKeepTheAddressAndWhetherTlsWasUsed(cluster);
            Partition.HOME_FROM_ALL.play(cluster);
        }
    }

    @Test
    void aHomeCutOffFromPostgres() throws IOException {
        survive(Partition.HOME_FROM_POSTGRES);
    }

    @Test
    void aHomeCutOffFromItsPeers() throws IOException {
        survive(Partition.HOME_FROM_PEERS);
    }

    @Test
    void allNodesCutOffFromEachOther() throws IOException {
        survive(Partition.ALL_FROM_EACH_OTHER);
    }

    @Test
    void relayingAtTheHomeNeedsNothingFromOtherRegions() throws IOException {
        try (var cluster = new Cluster("distance")) {
            Distance distance = Distance.across(cluster);
            try (Pair afar = distance.owner().meet(cluster.us, cluster.ap)) {
                assertThat(Distance.roundTrips(afar, 3).get(0))
                        .as("proof that the line delays")
                        .isGreaterThanOrEqualTo(Distance.ROUND_TRIP);
            }
            try (Pair near = distance.owner().meet(cluster.us, cluster.us)) {
                distance.line()
                        .holdDuring(
                                () -> assertThat(Distance.roundTrips(near, 200)).hasSize(200));
            }
        }
    }

    private static void assertTunnelsKeepTheAddressAndWhetherTlsWasUsed(Cluster cluster) {
        Owner owner = Owner.homedAt(cluster, cluster.eu);
        for (Member entry : cluster.members()) {
            try (App plain = entry.endpoint().plainApp()) {
                plain.request(2, owner.credentials().login(), 6);
            }
            try (Pair pair = owner.meet(entry, entry)) {
                // Clients come from the router's end of the link to their entry.
                pair.app().drain();
                assertThat(pair.app().load("1").at("/devices/0/lastLoggedIP").asText())
                        .isEqualTo(entry.address().replaceFirst("2$", "1"));
            }
        }
    }

    private static void survive(Partition partition) throws IOException {
        try (var cluster = new Cluster(partition.name())) {
            cluster.start();
            partition.play(cluster);
        }
    }
}
