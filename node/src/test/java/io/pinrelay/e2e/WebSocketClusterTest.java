package io.pinrelay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.DeviceWebSocket;
import io.pinrelay.e2e.client.Frame;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WebSocketClusterTest extends OnSharedCluster {
    @ParameterizedTest(name = "WebSocket: {0}")
    @ValueSource(booleans = {false, true})
    void aDeviceThatIgnoresItsRedirectConnectsAllTheSame(boolean webSocket) {
        Supplier<Device> connect = webSocket ? other.endpoint()::webSocketDevice : other.endpoint()::device;
        Account account = account();
        App app = closing(other.endpoint().webSocketApp()).login(account.credentials());

        Device first = closing(connect.get());
        first.send(29, 1, account.token(0));
        assertThat(first.untilClosed()).containsExactly(Frame.of(41, 1, "127.0.0.1·" + endpoint.plainPort()));

        Device device = closing(connect.get()).login(account.token(0));
        app.expect(4, 1, "1-0");
        device.ok(17, "ver·1·buff-in·65540");
        // A tunnel cuts the long one into pieces.
        for (String write : new String[] {"vw·1·5", "vw·1·" + "x".repeat(60_000)}) {
            device.send(20, 2, write);
            app.expect(20, 2, "1-0·" + write);
            app.send(20, 3, "1-0·" + write);
            device.expect(20, 3, write);
        }
        device.hangUp();
        app.expect(71, 0, "1-0");
    }

    @Test
    void aDeviceBehindAProxyIsNeverSentPastIt() {
        Account account = account();
        Device atHome = proxiedDevice(home).login(account.token(0));
        Device tunnelled = proxiedDevice(other).login(account.token(1));

        drainHome();
        atHome.expectClosed();
        tunnelled.expectClosed();
        proxiedDevice(home).login(account.token(0)).expectNothing();
    }

    private Device proxiedDevice(TestNode node) {
        return closing(new Device(new DeviceWebSocket(node.endpoint().plainSocket(), "X-Forwarded-For: 192.0.2.1")));
    }
}
