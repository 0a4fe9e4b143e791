package io.pinrelay.cluster;

import static org.assertj.core.api.Assertions.assertThat;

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

/** Nodes on hosts of their own, with a network between them that can be cut or slowed down. */
@ExtendWith(InSandbox.class)
class NetworkIT {
    /** Each cut is healed before the next, so they can share a cluster. */
    @Test
    void tunnelsKeepAClientsOriginAndEveryPartitionIsSurvived() throws IOException {
        try (var cluster = new Cluster("partitions")) {
            cluster.start();
            assertTunnelsKeepTheAddressAndWhetherTlsWasUsed(cluster);
            for (Partition partition : Partition.values()) {
                System.out.println(partition);
                partition.play(cluster);
            }
        }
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
}
