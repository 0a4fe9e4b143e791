package io.pinrelay.cluster;

import static io.pinrelay.cluster.rig.Waiting.eventually;
import static io.pinrelay.cluster.rig.Waiting.firstSuccess;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.cluster.rig.Cluster;
import io.pinrelay.cluster.rig.Member;
import io.pinrelay.cluster.rig.Owner;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.testkit.TestKafka;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An account's readings pass through three homes, in a cluster where two nodes use Kafka and one does not. */
class HistoryIT {
    private static final int READINGS_EACH = 50;

    @TempDir
    Path folder;

    private int sent;

    @Test
    void historyIsExactThroughADrainAndATakeover() throws Exception {
        try (TestKafka kafka = new TestKafka().start();
                Cluster cluster = new Cluster("history", Cluster.LIGHT)) {
            cluster.members().forEach(node -> node.with("DATA_DIR", folder.resolve(node.name())));
            cluster.eu.with("KAFKA", kafka.servers());
            cluster.us.with("KAFKA", kafka.servers());
            cluster.start();
            Owner owner = Owner.homedAt(cluster, cluster.eu);
            sendReadings(owner, cluster.eu);

            cluster.us.command("node", "drain", "eu").succeeds();
            Member second = owner.home();
            sendReadings(owner, second);
            awaitOnDisk(second);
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

    /** A kill may lose the last second. */
    private void awaitOnDisk(Member node) {
        byte[] newest = ByteBuffer.allocate(Double.BYTES)
                .order(LITTLE_ENDIAN)
                .putDouble(sent)
                .array();
        Path spool = folder.resolve(node.name()).resolve("spool/telemetry.mv");
        eventually(() -> assertThat(spool).content(ISO_8859_1).contains(new String(newest, ISO_8859_1)));
    }
}
