package io.pinrelay.cluster;

import static io.pinrelay.cluster.rig.Waiting.eventually;
import static io.pinrelay.cluster.scenario.GeoDns.AMERICA;
import static io.pinrelay.cluster.scenario.GeoDns.ASIA;
import static io.pinrelay.cluster.scenario.GeoDns.ENTRY;
import static io.pinrelay.cluster.scenario.GeoDns.EUROPE;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.cluster.rig.Cluster;
import io.pinrelay.cluster.rig.Gdnsd;
import io.pinrelay.cluster.scenario.GeoDns;
import org.junit.jupiter.api.Test;

/** Real nodes, {@code pinrelay dns} and a real gdnsd. */
class DnsIT {
    @Test
    void namesLeadToTheNearestNodeAndMoveWhenItDiesOrDrains() throws Exception {
        try (var cluster = new Cluster("dns");
                var geoDns = new GeoDns(cluster)) {
            Gdnsd gdnsd = geoDns.gdnsd;
            assertThat(gdnsd.addresses(ENTRY, EUROPE)).containsExactly(cluster.eu.address());
            assertThat(gdnsd.addresses(ENTRY, AMERICA)).containsExactly(cluster.us.address());
            assertThat(gdnsd.addresses(ENTRY, ASIA)).containsExactly(cluster.ap.address());

            geoDns.killHome(GeoDns.Patience.NONE);

            cluster.ap.command("node", "drain", "us").succeeds();
            assertThat(geoDns.writeFiles())
                    .as("the files, with one node down and one drained")
                    .containsPattern("(?m)^eu.relay.example.com +eu, then us, then ap$")
                    .contains("is up to date");
            eventually(() -> assertThat(gdnsd.addresses(GeoDns.nameOf(cluster.eu), EUROPE))
                    .containsExactly(cluster.ap.address()));
        }
    }
}
