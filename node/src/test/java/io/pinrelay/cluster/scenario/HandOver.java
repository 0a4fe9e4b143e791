package io.pinrelay.cluster.scenario;

import static io.pinrelay.cluster.rig.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.cluster.rig.Cluster;
import io.pinrelay.cluster.rig.Member;
import io.pinrelay.cluster.rig.Owner;
import io.pinrelay.cluster.rig.Pair;
import io.pinrelay.e2e.client.App;

/** A first device draws its account to its own region. For that, its node has to ask the home over the event bus. */
public final class HandOver {
    private HandOver() {}

    public static void between(Cluster cluster, Member from, Member to) {
        Owner owner = Owner.registeredAt(cluster, from);
        assertThat(owner.home()).isEqualTo(from);
        // Nodes see each other a moment before their bus has connected. HTTP goes over it too, and draws no account.
        eventually(() -> assertThat(to.get("/external/api/isHardwareConnected?token=" + owner.token()))
                .as("the answer of %s, asked by %s", from, to)
                .isEqualTo(200));
        try (App app = owner.app(from)) {
            app.send(20, 5, "1-0·vw·1·handed over");
            app.drain();

            to.endpoint().device().login(owner.tokens().get(1)).hangUp();

            assertThat(owner.home())
                    .as("the home after a device came by %s", to)
                    .isEqualTo(to);
            app.untilClosed();
        }
        try (Pair pair = owner.meet(to, from)) {
            pair.assertLastCommand("handed over");
        }
    }

    /** Each node asks each other one. */
    public static void assertBusWorks(Cluster cluster) {
        for (Member from : cluster.members()) {
            cluster.others(from).forEach(to -> between(cluster, from, to));
        }
    }
}
