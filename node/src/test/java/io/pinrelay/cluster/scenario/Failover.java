package io.pinrelay.cluster.scenario;

import static io.pinrelay.cluster.rig.Waiting.eventually;
import static io.pinrelay.cluster.rig.Waiting.since;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.cluster.rig.Cluster;
import io.pinrelay.cluster.rig.Member;
import io.pinrelay.cluster.rig.Owner;
import io.pinrelay.cluster.rig.Pair;
import io.pinrelay.e2e.client.Frame;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;

/** A home dies or freezes. Each scenario returns the time until a device and an app relay again through the others. */
public final class Failover {
    private static final String THE_EDIT = "query like 'update session.account%'";

    private Failover() {}

    public static Duration kill(Cluster cluster) throws IOException, InterruptedException {
        Member home = cluster.eu;
        Owner owner = Owner.homedAt(cluster, home);
        Duration away;
        try (Pair before = owner.meet(home, cluster.us)) {
            before.edit(2, "first");
            before.command("last command");
            owner.awaitStored("last command");
            before.edit(3, "at the last moment");

            long start = System.nanoTime();
            home.kill();
            try (Pair after = owner.meetAgain(cluster.us, cluster.ap)) {
                away = since(start);
                assertThat(after.labels()).containsExactly("first", "at the last moment");
                after.assertLastCommand("last command");
                after.command("newer command");
                owner.awaitStored("newer command");
            }
            before.awaitDropped();
        }

        cluster.mend();
        owner.assertOneHome();
        assertThat(owner.askThrough(home, Pair::lastCommand))
                .as("once its spool is applied")
                .containsExactly("vw·1·newer command");
        return away;
    }

    public static Duration freeze(Cluster cluster) {
        Owner owner = Owner.homedAt(cluster, cluster.eu);
        try (Pair stale = owner.meet(cluster.eu, cluster.eu)) {
            cluster.eu.freeze();
            return outliveFreeze(cluster, owner, stale);
        }
    }

    /** An edit is held up halfway by a lock of ours, so that the home freezes while it has the placement row locked. */
    public static Duration freezeInTransaction(Cluster cluster) throws SQLException {
        Owner owner = Owner.homedAt(cluster, cluster.eu);
        try (Pair stale = owner.meet(cluster.eu, cluster.eu)) {
            // The journal locks the account too, and must have nothing left to get ahead of the edit with.
            stale.command("last command");
            owner.awaitStored("last command");
            try (Connection holder = cluster.postgres.connect();
                    Statement lock = holder.createStatement()) {
                holder.setAutoCommit(false);
                lock.execute("select from session.account where id = " + owner.id() + " for no key update");
                stale.app().send(Pair.editFrame(2, "stale and half done"));
                awaitSession(cluster, "wait_event_type = 'Lock' and " + THE_EDIT);
                cluster.eu.freeze();
            }
            awaitSession(cluster, "state = 'idle in transaction' and " + THE_EDIT);
            return outliveFreeze(cluster, owner, stale);
        }
    }

    private static Duration outliveFreeze(Cluster cluster, Owner owner, Pair stale) {
        long start = System.nanoTime();
        long process = cluster.eu.process().pid();
        Duration away;
        try (Pair after = owner.meetAgain(cluster.us, cluster.ap)) {
            away = since(start);
            assertThat(owner.home()).isNotEqualTo(cluster.eu);
            after.edit(3, "new");
            after.command("new command");
            owner.awaitStored("new command");
        }

        // These are the first things that the old home reads when it wakes.
        stale.tryToChange(4, "stale");
        cluster.eu.thaw();

        assertThat(stale.awaitDropped()).doesNotContain(Frame.response(6, 200));
        cluster.awaitWhole();
        assertThat(cluster.eu.process().pid()).isEqualTo(process);
        owner.assertOneHome();
        assertThat(owner.askThrough(cluster.eu, Pair::labels)).containsExactly("new");
        assertThat(owner.askThrough(cluster.eu, Pair::lastCommand)).containsExactly("vw·1·new command");
        assertThat(owner.storedDashboard()).doesNotContain("stale");
        cluster.postgres.assertNoStaleCommit();
        return away;
    }

    private static void awaitSession(Cluster cluster, String condition) {
        eventually(() -> assertThat(cluster.postgres.column("select usename from pg_stat_activity where %s", condition))
                .as(condition)
                .contains(cluster.eu.name()));
    }
}
