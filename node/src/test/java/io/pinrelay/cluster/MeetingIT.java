package io.pinrelay.cluster;

import static java.util.concurrent.CompletableFuture.supplyAsync;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.cluster.rig.Member;
import io.pinrelay.cluster.rig.Owner;
import io.pinrelay.cluster.rig.Pair;
import io.pinrelay.cluster.rig.Waiting;
import io.pinrelay.cluster.scenario.HandOver;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class MeetingIT extends OnSharedCluster {
    @Test
    void aDeviceAndAnAppMeetByEveryPairOfNodes() {
        Owner owner = Owner.homedAt(cluster, us);
        for (Member deviceEntry : cluster.members()) {
            for (Member appEntry : cluster.members()) {
                owner.meet(deviceEntry, appEntry).close();
                assertThat(owner.home()).isEqualTo(us);
            }
        }
    }

    /** The device moves the account while the app logs in, so the app may have to come again. The device never has to. */
    @Test
    void theyMeetWhenBothEnterAtOnceForANewAccount() {
        for (Member deviceEntry : cluster.members()) {
            for (Member appEntry : cluster.members()) {
                Owner owner = Owner.registeredAt(cluster, eu);
                CompletableFuture<Device> arriving = supplyAsync(() -> owner.device(deviceEntry));
                Waiting.eventually(() -> {
                    try (App app = owner.app(appEntry)) {
                        new Pair(arriving.join(), app).relay();
                    }
                });
                arriving.join().close();
                assertThat(owner.home()).isEqualTo(deviceEntry);
            }
        }
    }

    /** The one that loses may get in just before the other's move, and then has to come again. */
    @Test
    void twoFirstDevicesInTwoRegionsAgreeOnOneHome() {
        Owner owner = Owner.registeredAt(cluster, eu);
        CompletableFuture<Device> other = supplyAsync(() -> Waiting.firstSuccess(
                () -> ap.endpoint().device().login(owner.tokens().get(1))));
        Waiting.firstSuccess(() -> owner.device(us)).close();
        other.join().close();

        Waiting.eventually(() -> assertThat(owner.home()).isIn(us, ap));
        owner.assertOneHome();
    }

    @Test
    void anAccountFollowsItsFirstDevice() {
        HandOver.assertBusWorks(cluster);
        cluster.postgres.assertNoStaleCommit();
    }

    @Test
    void anAppDoesNotMoveItsAccount() {
        Owner owner = Owner.registeredAt(cluster, eu);
        owner.app(ap).close();
        assertThat(owner.home()).isEqualTo(eu);
    }
}
