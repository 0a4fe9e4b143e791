package io.pinrelay.cluster.scenario;

import static io.pinrelay.cluster.rig.Waiting.eventually;
import static io.pinrelay.cluster.rig.Waiting.since;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.cluster.rig.Cluster;
import io.pinrelay.cluster.rig.Member;
import io.pinrelay.cluster.rig.Owner;
import io.pinrelay.cluster.rig.Pair;
import io.pinrelay.e2e.client.Frame;
import java.time.Duration;
import java.util.List;

/** Ways to cut the network around an account's home, which is eu. Its clients can still reach it. */
public enum Partition {
    HOME_FROM_ALL,
    HOME_FROM_POSTGRES,
    HOME_FROM_PEERS,
    /** All keep Postgres. The groups are of one size, so the lowest name survives, which is ap. */
    ALL_FROM_EACH_OTHER;

    /** Returns the time until a device and an app meet on the surviving side, and can edit. */
    public Duration play(Cluster cluster) {
        Owner owner = Owner.homedAt(cluster, cluster.eu);
        Duration away;
        try (Pair stale = owner.meet(cluster.eu, cluster.eu)) {
            stale.edit(2, "before");
            stale.command("before");
            owner.awaitStored("before");

            away = outliveCut(cluster, owner, stale);
            cluster.network().heal();
            cluster.awaitWhole();
        }

        owner.assertOneHome();
        assertThat(owner.askThrough(cluster.eu, Pair::labels)).containsExactly("before", "during");
        assertThat(owner.askThrough(cluster.eu, Pair::lastCommand)).containsExactly("vw·1·during");
        HandOver.assertBusWorks(cluster);
        cluster.postgres.assertNoStaleCommit();
        return away;
    }

    private Duration outliveCut(Cluster cluster, Owner owner, Pair stale) {
        Member home = cluster.eu;
        Member deviceEntry = this == ALL_FROM_EACH_OTHER ? cluster.ap : cluster.us;
        long start = System.nanoTime();
        cut(cluster);
        String lastCommand = "before";
        if (this == HOME_FROM_POSTGRES || this == HOME_FROM_PEERS) {
            lastCommand = "cut off";
            stale.command(lastCommand);
        }

        // A home that has only lost Postgres goes on relaying for a while, so meeting alone proves too little.
        eventually(() -> assertThat(owner.home()).isNotEqualTo(home));
        Duration away;
        try (Pair after = owner.meetAgain(deviceEntry, cluster.ap)) {
            after.edit(3, "during");
            away = since(start);
            after.assertLastCommand(lastCommand);
            after.command("during");
            owner.awaitStored("during");
        }

        stale.tryToChange(4, "stale");
        assertThat(stale.awaitDropped()).doesNotContain(Frame.response(6, 200));
        eventually(() -> assertThat(home.get("/readyz")).isEqualTo(503));
        assertThat(home.get("/healthz")).isEqualTo(200);
        return away;
    }

    private void cut(Cluster cluster) {
        if (List.of(HOME_FROM_ALL, HOME_FROM_POSTGRES).contains(this)) {
            cluster.network().cutFromStores(cluster.eu);
        }
        if (this != HOME_FROM_POSTGRES) {
            cluster.others(cluster.eu).forEach(peer -> cluster.network().cut(cluster.eu, peer));
        }
        if (this == ALL_FROM_EACH_OTHER) {
            cluster.network().cut(cluster.us, cluster.ap);
        }
    }
}
