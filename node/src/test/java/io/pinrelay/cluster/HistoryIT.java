package io.pinrelay.cluster;

import static io.pinrelay.cluster.rig.Waiting.firstSuccess;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.cluster.rig.Cluster;
import io.pinrelay.cluster.rig.Member;
import io.pinrelay.cluster.rig.Owner;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.testkit.TestKafka;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An account's readings pass through three homes, in a cluster where two nodes use Kafka and one does not. */
class HistoryIT {
    private static final int READINGS_EACH = 50;

    private int sent;

    @Test
    void historyIsExactThroughADrainAndATakeover() throws Exception {
        try (TestKafka kafka = new TestKafka().start();
                Cluster cluster = new Cluster("history")) {

            cluster.eu.with("KAFKA", kafka.servers());
            cluster.us.with("KAFKA", kafka.servers());
            cluster.start();
            Owner owner = Owner.homedAt(cluster, cluster.eu);
            sendReadings(owner, cluster.eu);

            cluster.us.command("node", "drain", "eu").succeeds();
            Member second = owner.home();
            sendReadings(owner, second);
            second.awaitSpooled(sent);
            second.kill();
            sendReadings(owner, second.equals(cluster.us) ? cluster.ap : cluster.us);

            second.launch();
            second.awaitReady();
            cluster.members().forEach(node -> node.signal("TERM"));
            for (Member node : cluster.members()) {
                node.process().succeeds();
            }
            for (String table : List.of("minutes", "hours", "days")) {
                assertThat(cluster.postgres.value(
                                "select concat_ws(' ', sum(count), sum(sum), max(max)) from telemetry.%s", table))
                        .isEqualTo("150 11325 150");
            }
        }
    }

    private void sendReadings(Owner owner, Member entry) {
        try (Device device = firstSuccess(() -> owner.device(entry))) {
            for (int i = 0; i < READINGS_EACH; i++) {
                device.write("vw·7·" + ++sent);
            }
        }
    }
}
