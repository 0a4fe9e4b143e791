package io.pinrelay.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.cluster.rig.Owner;
import io.pinrelay.cluster.rig.Pair;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import java.io.IOException;
import java.net.Socket;
import org.junit.jupiter.api.Test;

class TunnelIT extends OnSharedCluster {
    @Test
    void plainAndTlsClientsPassThrough() {
        Owner owner = Owner.homedAt(cluster, eu);
        Device device = us.endpoint().tlsDevice().login(owner.token());
        try (var pair = new Pair(device, ap.endpoint().plainApp().login(owner.credentials()))) {
            pair.relay().edit(2, "from afar");
            assertThat(pair.labels()).containsExactly("from afar");
        }
    }

    @Test
    void aWrongPasswordLeavesTheSocketOpen() {
        Owner owner = Owner.homedAt(cluster, eu);
        App app = us.endpoint().app();
        app.request(2, Credentials.of(owner.credentials().email(), "wrong").login(), 5);
        try (var pair = new Pair(owner.device(eu), app.login(owner.credentials()))) {
            pair.relay();
        }
    }

    @Test
    void theHomeHearsThatADeviceHasLeft() {
        try (Pair pair = Owner.homedAt(cluster, eu).meet(us, ap)) {
            pair.device().close();
            Pair.skipTo(pair.app(), Frame.of(71, 0, "1-0"));
        }
    }

    @Test
    void aSlowReaderCostsOnlyItself() throws IOException {
        Owner owner = Owner.homedAt(cluster, eu);
        var small = new Socket();
        small.setReceiveBufferSize(4096);
        String write = "vw·2·" + "x".repeat(60_000);
        int writes = 600;
        try (Pair pair = owner.meet(eu, us);
                Pair neighbours = Owner.homedAt(cluster, eu).meet(us, us);
                App deaf = new App(us.endpoint().connect(small, us.endpoint().plainPort()))) {
            deaf.login(owner.credentials());
            for (int i = 0; i < writes; i++) {
                pair.device().send(20, 2, write);
                pair.app().expect(20, 2, "1-0·" + write);
                neighbours.relay();
            }
            assertThat(deaf.untilClosed().size()).isLessThan(writes);
            pair.relay();
        }
    }
}
