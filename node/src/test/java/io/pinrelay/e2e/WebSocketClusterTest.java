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
        // A tunnel cuts the long one into pieces.
        WebSocketTest.relayAndLeave(device, app, 1, 60_000);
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
