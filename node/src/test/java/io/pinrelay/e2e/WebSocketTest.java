package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.WebSocket.BINARY;
import static io.pinrelay.e2e.client.WebSocket.CONTINUATION;
import static io.pinrelay.e2e.client.WebSocket.FINAL;
import static io.pinrelay.e2e.client.WebSocket.PING;
import static io.pinrelay.e2e.client.WebSocket.PONG;
import static io.pinrelay.e2e.client.WebSocket.TEXT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.AppWebSocket;
import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.DeviceWebSocket;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.e2e.client.WebSocket;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebSocketTest extends OnSharedNode {
    @ParameterizedTest
    @CsvSource({"false, /websockets", "true, /websockets", "false, /websocket", "true, /websockets/x?y=1"})
    void aDeviceAndAnAppMeet(boolean tls, String path) {
        Account account = account();
        App app = closing(new App(new AppWebSocket(socket(tls)))).login(account.credentials());
        Device device = closing(new Device(new WebSocket(socket(tls), path))).login(account.token(0));
        // Each size of WebSocket's length field, and the longest frame that a device can have.
        relayAndLeave(device, app, 1, 115, 116, 117, 118, 65_525, 65_526, 65_530);
    }

    /** Device 0, which has just logged in, and the app send each other a value of each length. */
    static void relayAndLeave(Device device, App app, int... lengths) {
        app.expect(4, 1, "1-0");
        device.ok(17, "ver·1·buff-in·65540");
        for (int length : lengths) {
            String write = "vw·1·" + "x".repeat(length);
            device.send(20, 2, write);
            app.expect(20, 2, "1-0·" + write);
            app.send(20, 3, "1-0·" + write);
            device.expect(20, 3, write);
        }
        device.hangUp();
        app.expect(71, 0, "1-0");
    }

    @Test
    void aDevicesMessagesAreAStreamButEachFrameForItIsAMessage() {
        Device device = closing(endpoint.webSocketDevice());
        for (byte b : device.encode(Frame.of(29, 1, account().token(0)))) {
            device.sendBytes(new byte[] {b});
        }
        device.expectStatus(1, 200);

        device.send(Frame.of(20, 2, "vw·1·a"), Frame.of(20, 2, "vw·2·b"), Frame.of(6, 7, ""));
        device.expectStatus(7, 200);
        assertThat(device.sync("vr·1·2")).containsExactly("vw·1·a", "vw·2·b");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDeviceWithAHeartbeatOfTenSecondsStays(boolean tls) {
        Device device = closing(new Device(new DeviceWebSocket(socket(tls))))
                .login(account().token(0));
        for (int beat = 0; beat < 3; beat++) {
            // Each ping is a little late.
            node.pass(Duration.ofSeconds(11));
            device.expectNothing();
        }
        node.pass(Duration.ofSeconds(22));
        device.expectNothing();
        node.advanceSeconds(24);
        device.expectClosed();
    }

    @Test
    void aWebSocketMustLogInInTime() {
        account();
        Device device = closing(endpoint.webSocketDevice());
        device.request(29, "A".repeat(32), 9);
        node.advanceSeconds(11);
        device.expectClosed();
    }

    @Test
    void pingsAreAnsweredTextIsSkippedAndAGoodbyeIsReturned() throws IOException {
        Account account = account();
        var socket = new DeviceWebSocket(socket(false));
        Device device = closing(new Device(socket)).login(account.token(0));
        account.app().expect(4, 1, "1-0");

        socket.send(FINAL | TEXT, device.encode(Frame.of(20, 2, "vw·1·text")));
        socket.send(FINAL | PING, bytes("there?"));
        assertThat(socket.receive()).isEqualTo(new WebSocket.Message(PONG, ByteBuffer.wrap(bytes("there?"))));

        device.send(20, 2, "vw·1·last");
        assertThat(device.hangUp()).isEmpty();
        assertThat(socket.closeStatus()).isEqualTo(1000);
        account.app().expect(20, 2, "1-0·vw·1·last");
        account.app().expect(71, 0, "1-0");
    }

    @Test
    void anAppsMessageMayComeInFragments() {
        Account account = account();
        var socket = new AppWebSocket(socket(true));
        App app = closing(new App(socket)).login(account.credentials());

        byte[] message = bytes("\24\0\2" + "1-0\0vw\0" + "1\0" + "x".repeat(50_000));
        socket.send(BINARY, Arrays.copyOf(message, 30_000));
        socket.send(FINAL | CONTINUATION, Arrays.copyOfRange(message, 30_000, message.length));
        app.expectStatus(2, 7);
        account.app().expect(25, 2, "1-0·vw·1·" + "x".repeat(50_000));
    }

    @Test
    void anOkThatAnswersNoLoginMakesNoRoomForFragments() {
        var socket = new AppWebSocket(socket(true));
        App stranger = closing(new App(socket));
        stranger.ok(1, Credentials.fresh().registration());
        socket.send(BINARY, bytes("\2\0\1" + "x".repeat(1025)));
        stranger.expectClosed();
        assertThat(socket.closeStatus()).isEqualTo(1009);
    }

    @Test
    void lengthsAreRefusedBeforeTheBodyHasCome() {
        var deviceSocket = new DeviceWebSocket(socket(false));
        Device device = closing(new Device(deviceSocket));
        deviceSocket.sendRaw(deviceSocket.frame(FINAL | BINARY, 1L << 40, device.header(29, 1, 257)));
        assertThat(device.untilClosed()).containsExactly(Frame.response(1, 1));

        var strangerSocket = new AppWebSocket(socket(true));
        App stranger = closing(new App(strangerSocket));
        strangerSocket.sendRaw(strangerSocket.frame(FINAL | BINARY, 3 + 1025, bytes("\2\0\1")));
        assertThat(stranger.untilClosed()).containsExactly(Frame.response(1, 1));

        var appSocket = new AppWebSocket(socket(true));
        App app = closing(new App(appSocket)).login(account().credentials());
        appSocket.sendRaw(appSocket.frame(FINAL | BINARY, 1L << 40, bytes("\25\0\5")));
        assertThat(app.untilClosed()).containsExactly(Frame.response(5, 1));
    }

    @Test
    void aSlowReaderIsDropped() throws IOException {
        Account account = account();
        var small = new Socket();
        small.setReceiveBufferSize(4096);
        Device deaf = closing(new Device(new DeviceWebSocket(endpoint.connect(small, endpoint.plainPort()))));
        deaf.login(account.token(0)).ok(17, "ver·1·buff-in·65540");
        App app = account.app();
        app.expect(4, 1, "1-0");

        for (int i = 0; i < 200; i++) {
            app.send(20, 2, "1-0·vw·1·" + "x".repeat(60_000));
        }
        Frame notice = app.receive();
        while (notice.equals(Frame.response(2, 7))) {
            notice = app.receive();
        }
        assertThat(notice).isEqualTo(Frame.of(71, 0, "1-0"));
    }

    @Test
    void mqttGetsItsSubProtocolAndNobodyGetsCompression() {
        String offer = "Sec-WebSocket-Extensions: permessage-deflate";
        var socket = new WebSocket(socket(false), "/mqtt", "Sec-WebSocket-Protocol: other, mqtt", offer);
        assertThat(socket.answer())
                .containsIgnoringCase("Sec-WebSocket-Protocol: mqtt\r\n")
                .doesNotContain("deflate");
    }

    @ParameterizedTest
    @CsvSource({
        "Upgrade: websocket, X: y, 426",
        "Version: 13, Version: 8, 426",
        "Connection: Upgrade, X: y, 400",
        "Sec-WebSocket-Key, X, 400",
        "GET, POST, 405"
    })
    void aFaultyHandshakeIsRefused(String right, String wrong, int status) throws IOException {
        Socket http = socket(false);
        String request = new String(WebSocket.handshake("/websockets"), ISO_8859_1);
        http.getOutputStream().write(bytes(request.replace(right, wrong)));
        assertThat(http.getInputStream().readNBytes(12)).asString(ISO_8859_1).isEqualTo("HTTP/1.1 " + status);
    }

    private Socket socket(boolean tls) {
        return closing(tls ? endpoint.tlsSocket() : endpoint.plainSocket());
    }

    private static byte[] bytes(String text) {
        return text.getBytes(ISO_8859_1);
    }
}
