package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.MqttDevice.V3;
import static io.pinrelay.e2e.client.MqttDevice.V5;
import static io.pinrelay.e2e.client.Packet.string;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.e2e.client.MqttDevice;
import io.pinrelay.e2e.client.Packet;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How an MQTT connection starts and ends, however its client behaves. */
class MqttConnectionTest extends OnSharedNode {
    private static final Frame CONNECTED = Frame.of(4, 1, "1-0");
    private static final Frame OFFLINE = Frame.of(71, 0, "1-0");
    private static final Frame WILL = Frame.of(20, 1, "1-0·vw·9·gone");

    private String token;
    private App app;

    @BeforeEach
    void register() {
        Account account = account();
        token = account.token(0);
        app = account.app();
    }

    @ParameterizedTest
    @ValueSource(ints = {V3, V5})
    void everyTransportTakesPacketsThatAreSplitAtEveryByte(int version) {
        for (Socket socket : List.of(endpoint.plainSocket(), endpoint.tlsSocket(), endpoint.mqttWebSocket())) {
            MqttDevice device = closing(new MqttDevice(socket, version));
            for (Packet packet : List.of(device.connect(token), device.message(3, "ds/V1", "x".repeat(130)))) {
                for (byte single : packet.bytes()) {
                    device.sendBytes(new byte[] {single});
                }
            }
            assertThat(device.receive().hex()).startsWith("0000");
            device.expectAck(3, 0);
            app.expect(CONNECTED);
            app.expect(20, 1, "1-0·vw·1·" + "x".repeat(130));

            device.subscribe("downlink/#");
            app.send(20, 5, "1-0·vw·2·on");
            device.expect("downlink/ds/V2", "on");
            device.disconnect();
            app.expect(OFFLINE);
        }
    }

    @Test
    void aClientNeedNotWaitForItsAnswers() {
        MqttDevice device = client(V3);
        device.send(device.connect(token), device.message(1, "ds/V1", "5"), new Packet(Packet.DISCONNECT, ""));
        assertThat(device.untilClosed())
                .containsExactly(new Packet(Packet.CONNACK, "0000"), new Packet(Packet.PUBACK, "0001"));
        app.expect(CONNECTED);
        app.expect(20, 1, "1-0·vw·1·5");
    }

    @Test
    void version5IsToldTheTermsAndGivenAnIdOnlyIfItHasNone() {
        MqttDevice named = client(V5).withId("mine");
        named.send(named.connect(token));
        String terms = named.receive().hex();
        assertThat(terms).hasSize(2 * 19).contains("1100000000", "2401", "270000ffff", "2900", "2a00");
        MqttDevice nameless = client(V5);
        nameless.send(nameless.connect(token));
        assertThat(nameless.receive().hex()).hasSize(terms.length() + 2 * 39).contains("120024");
    }

    @Test
    void aLoginThatCanNeverWorkIsRefusedWithItsCode() {
        expectRefusal(client(V3).connect("wrong"), "0004");
        expectRefusal(client(V5).connect("wrong"), "008600");
        expectRefusal(new Packet(Packet.CONNECT, string("MQTT") + "04020000" + string("no password")), "0004");
        expectRefusal(client(6).connect(token), "0001");
        expectRefusal(client(V5).withProperties("15" + string("SCRAM")).connect(token), "008c00");
        app.expectNothing();
    }

    @Test
    void aStrangerMayNeitherPublishNorSendMuchNorLinger() {
        MqttDevice early = closing(new MqttDevice(endpoint.mqttWebSocket()));
        early.send(early.message(0, "ds/V1", "5"));
        assertThat(early.untilClosed()).isEmpty();

        MqttDevice large = client(V3);
        large.sendBytes(HexFormat.of().parseHex("1081080004"));
        assertThat(large.untilClosed()).isEmpty();

        MqttDevice slow = closing(new MqttDevice(endpoint.mqttWebSocket()));
        slow.sendBytes(Arrays.copyOf(slow.connect(token).bytes(), 20));
        node.pass(Duration.ofSeconds(11));
        assertThat(slow.untilClosed()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {V3, V5})
    void aBreachOfTheProtocolIsNamedAndEndsTheConnection(int version) {
        record Case(String hex, String code, String reason) {}
        String again = HexFormat.of().formatHex(client(version).connect(token).bytes());
        for (Case breach : List.of(
                new Case("30808004", "95", "a packet is too large"),
                new Case("3003000564", "81", "a packet is malformed"),
                new Case("34080001" + "78000100" + "3131", "9b", "QoS 2 is not supported"),
                new Case("d000", "82", "a packet is out of place"),
                new Case(again, "82", "a packet is out of place"))) {
            MqttDevice device = connected(client(version));
            device.sendBytes(HexFormat.of().parseHex(breach.hex()));
            device.expect("downlink/diag", breach.reason());
            assertThat(device.untilClosed())
                    .isEqualTo(
                            version == V5 ? List.of(new Packet(Packet.DISCONNECT, breach.code() + "00")) : List.of());
            app.expect(OFFLINE);
        }
    }

    @Test
    void oneAndAHalfKeepAlivesOfSilenceEndItAndPublishItsWill() {
        MqttDevice patient = connected(client(V3));
        MqttDevice device = connected(withWill(V5).withKeepAlive(20));
        node.pass(Duration.ofSeconds(29));
        device.expectNothing();
        node.pass(Duration.ofSeconds(29));
        app.expectNothing();
        node.advanceSeconds(1);
        assertThat(device.untilClosed()).isEmpty();
        app.expect(WILL);
        patient.expectNothing();
    }

    /** No test can make loopback lose packets, so this looks at the kernel's timer: kind 2, in hundredths of a second. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void aClientWithoutAKeepAliveIsProbedByTcp() {
        Socket socket = endpoint.plainSocket();
        connected(closing(new MqttDevice(socket)));
        Pattern nodesEnd =
                Pattern.compile(":%04X \\w+:%04X 01 \\S+ 02:(\\w+)".formatted(socket.getPort(), socket.getLocalPort()));

        await().untilAsserted(() -> {
            var sockets = new StringBuilder();
            for (Path table : List.of(Path.of("/proc/net/tcp"), Path.of("/proc/net/tcp6"))) {
                sockets.append(Files.exists(table) ? Files.readString(table) : "");
            }
            Matcher timer = nodesEnd.matcher(sockets);
            assertThat(timer.find()).as("a keep-alive timer").isTrue();
            assertThat(Long.parseLong(timer.group(1), 16)).isLessThanOrEqualTo(12_000);
        });
    }

    @Test
    void onlyAPlainGoodbyeWithdrawsTheWill() {
        connected(withWill(V3)).disconnect();
        app.expect(OFFLINE);
        connected(withWill(V5)).disconnect();
        app.expect(OFFLINE);

        connected(withWill(V3)).close();
        app.expect(WILL);
        app.expect(OFFLINE);
        connected(withWill(V5)).send(new Packet(Packet.DISCONNECT, "04"));
        app.expect(WILL);
        app.expect(OFFLINE);
    }

    @Test
    void aDeviceThatIsBackAlreadyRaisesNoFalseAlarm() {
        MqttDevice lost = connected(withWill(V3).withKeepAlive(10));
        MqttDevice back = connected(withWill(V3));
        node.advanceSeconds(15);
        assertThat(lost.untilClosed()).isEmpty();
        back.expectNothing();
        app.expectNothing();
        back.close();
        app.expect(WILL);
    }

    @Test
    void aRevokedTokenEndsItWithoutItsWill() {
        MqttDevice device = connected(withWill(V5));
        app.ask(9, "1·0");
        assertThat(device.untilClosed()).isEmpty();
        app.expect(OFFLINE);
        assertThat(app.sync("1")).isEmpty();
    }

    @Test
    void theSameClientIdTakesOverAndAnotherRunsAlongside() {
        MqttDevice first = connected(client(V5).withId("a"));
        MqttDevice other = connected(client(V5).withId("b"));
        connected(client(V3).withId("a"));
        assertThat(first.untilClosed()).containsExactly(new Packet(Packet.DISCONNECT, "8e00"));
        other.expectNothing();
        app.expectNothing();
    }

    @Test
    void aClientThatDoesNotReadIsDropped() throws IOException {
        var socket = new Socket();
        socket.setReceiveBufferSize(4096);
        connected(closing(new MqttDevice(endpoint.connect(socket, endpoint.plainPort()))))
                .subscribe("downlink/#");
        var heard = new ArrayList<Frame>();
        for (int i = 0; i < 1000 && !heard.contains(OFFLINE); i++) {
            app.send(20, 5, "1-0·vw·1·" + "x".repeat(60_000));
            heard.addAll(app.drain());
        }
        assertThat(heard).contains(OFFLINE);
    }

    private MqttDevice client(int version) {
        return closing(new MqttDevice(endpoint.plainSocket(), version));
    }

    private MqttDevice withWill(int version) {
        return client(version).withWill("ds/V9", "gone");
    }

    private MqttDevice connected(MqttDevice device) {
        device.login(token);
        app.expect(CONNECTED);
        return device;
    }

    private void expectRefusal(Packet connect, String answer) {
        MqttDevice device = client(V3);
        device.send(connect);
        assertThat(device.untilClosed()).containsExactly(new Packet(Packet.CONNACK, answer));
    }
}
