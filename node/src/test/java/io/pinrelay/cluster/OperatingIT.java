package io.pinrelay.cluster;

import static io.pinrelay.cluster.rig.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.cluster.rig.Crowd;
import io.pinrelay.cluster.rig.Fleet;
import io.pinrelay.cluster.rig.Member;
import io.pinrelay.cluster.rig.Owner;
import io.pinrelay.cluster.rig.Pair;
import io.pinrelay.e2e.client.Device;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class OperatingIT extends OnSharedCluster {
    private static final String HOMES_IN_REGION =
            "select name from routing.placement join routing.node on id = node where placement.region = '%s'";

    @Test
    void aDrainedNodeIsEmptyAndNotReadyUntilItRestarts() throws Exception {
        Owner owner = Owner.homedAt(cluster, eu);
        try (Pair atHome = owner.meet(eu, us);
                Pair passing = Owner.homedAt(cluster, ap).meet(eu, eu)) {
            atHome.command("before the drain");

            us.command("node", "drain", "eu").succeeds();

            assertThat(accountsOn(eu)).isZero();
            assertThat(eu.get("/readyz")).isEqualTo(503);
            assertThat(eu.get("/healthz")).isEqualTo(200);
            atHome.awaitDropped();
            passing.awaitDropped();
            try (Pair moved = owner.meet(us, ap)) {
                moved.assertLastCommand("before the drain");
            }
            assertThat(us.command("node", "list").succeeds())
                    .containsPattern("(?m)^eu +eu +draining ")
                    .containsPattern("(?m)^us +us +up +\\d+ +\\d+ +127.0.0.1:" + us.clusterPort())
                    .containsPattern("(?m)^ap +ap +up ");
        } finally {
            eu.stop();
        }
    }

    @Test
    void theLastNodeTakesOverOnlyWhenTheOperatorRemovesTheDead() throws Exception {
        Owner owner = Owner.homedAt(cluster, eu);
        assertThat(ap.command("node", "remove", "nowhere").failsInOneLine()).contains("nowhere");
        eu.signal("KILL");
        us.kill();
        eu.kill();
        eventually(() -> assertThat(cluster.postgres.column(
                        "select name from routing.node where lease_ends > now() and state = 'up'"))
                .containsExactly("ap"));
        try (Device device = ap.endpoint().device()) {
            device.send(29, 1, owner.token());
            assertThat(device.untilClosed()).allMatch(frame -> frame.status() == 19);
        }
        assertThat(owner.home()).isEqualTo(eu);

        ap.command("node", "remove", "eu").succeeds();
        ap.command("node", "remove", "us").succeeds();

        owner.meetAgain(ap, ap).close();
        assertThat(ap.command("node", "list").succeeds()).containsPattern("(?m)^eu +eu +down ");
    }

    /** In a region of their own, so that the accounts of other tests do not count. */
    @Test
    void loadSpreadsOntoANewNode() throws Exception {
        Member old = cluster.add("sa1", "sa");
        try {
            cluster.mend();
            try (var crowd = new Crowd(Fleet.homedAt(cluster, old, 29, 1), unit -> List.of(old))) {
                crowd.awaitSettled();
                assertThat(accountsOn(old, "sa")).isEqualTo(30);

                Member added = cluster.add("sa2", "sa");
                cluster.mend();
                eventually(() -> assertThat(accountsOn(added, "sa")).isBetween(10L, 20L));
                crowd.awaitSettled();
                // Accounts may still be moving, so one statement counts on both nodes.
                assertThat(cluster.postgres.column(HOMES_IN_REGION, "sa"))
                        .hasSize(30)
                        .containsOnly("sa1", "sa2");
                assertThat(crowd.diaries()).allMatch(diary -> diary.logins() <= 2, "moved once at most");
            }
        } finally {
            for (Member member : cluster.members()) {
                if (member.name().startsWith("sa")) {
                    cluster.retire(member);
                }
            }
        }
    }

    @Test
    void aNameThatALiveNodeHasIsRefused() throws Exception {
        Member twin = cluster.add("us", "us");
        try {
            assertThat(twin.launch().failsInOneLine()).contains("\"us\"");
        } finally {
            cluster.retire(twin);
        }
        Owner.homedAt(cluster, us).meet(eu, ap).close();
    }

    @Test
    void aPublicClusterAddressIsRefused() throws Exception {
        assertThat(eu.command("--data-dir=other", "--node=exposed", "--cluster-address=203.0.113.7:5701")
                        .failsInOneLine())
                .contains("203.0.113.7", "private");
    }

    private long accountsOn(Member node, String region) {
        return Collections.frequency(cluster.postgres.column(HOMES_IN_REGION, region), node.name());
    }

    private long accountsOn(Member node) {
        return cluster.postgres.number(
                "select count(*) from routing.placement join routing.node on id = node where name = '%s'", node);
    }
}
