package io.pinrelay.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.cluster.rig.Cluster;
import io.pinrelay.cluster.scenario.Stampede;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** On a cluster of its own: other tests leave timers, and accounts on their way home, for which nodes look homes up. */
class StampedeIT {
    @Test
    void tenThousandDevicesAtTheWrongNodeAllGetIn() throws IOException {
        try (var cluster = new Cluster("stampede")) {
            cluster.start();
            var stampede = new Stampede(cluster, 400, 25);

            assertThat(stampede.wave().lookUps()).as("cold").isBetween(1L, 10_000L);
            assertThat(stampede.wave().lookUps()).as("warm").isZero();
        }
    }
}
