package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.MqttDevice.V3;
import static io.pinrelay.e2e.client.MqttDevice.V5;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.MqttDevice;
import io.pinrelay.e2e.client.Packet;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On a new node that allows two messages a second, and so a burst of 20. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class MqttQuotaTest extends WithAccounts {
    private static final String WARNING = "downlink/diag too many messages: those with QoS 0 are dropped";

    private static TestNode node;

    private App app;

    @BeforeAll
    static void start() {
        node = new TestNode(TestNode.newDatabase(), TestNode.generousWith(Map.of("PINRELAY_MESSAGE_RATE", "2")));
    }

    @AfterAll
    static void stop() throws IOException {
        node.close();
    }

    /** A store without devices may be one whose data has yet to arrive. */
    @Order(1)
    @ParameterizedTest
    @ValueSource(ints = {V3, V5})
    void aFailureThatMayPassIsACloseWithoutACode(int version) {
        MqttDevice device = closing(new MqttDevice(node.endpoint().plainSocket(), version));
        device.send(device.connect("a-token-that-is-yet-to-be-imported"));
        assertThat(device.untilClosed()).isEmpty();
    }

    @Test
    void pastTheBurstQos0IsDroppedWithOneWarningAndPingsAreAnswered() {
        MqttDevice device = device();
        device.send(numbered(device, 30, false));
        assertThat(device.drain()).containsExactly(WARNING);
        assertThat(app.drain()).hasSize(20);
    }

    @Test
    void qos1IsSlowedDownAndNeverDropped() {
        MqttDevice device = device();
        device.send(numbered(device, 30, true));
        expectApplied(1, 20);
        node.advanceSeconds(2);
        expectApplied(21, 24);
        node.advanceSeconds(4);
        expectApplied(25, 30);
        IntStream.rangeClosed(1, 30).forEach(id -> device.expectAck(id, 0));
    }

    @Test
    void theLastAcknowledgementWaitsSoThatAGoodbyeAfterItIsHeard() {
        MqttDevice device = device();
        device.send(numbered(device, 20, true));
        expectApplied(1, 20);
        node.advanceSeconds(1);
        IntStream.rangeClosed(1, 20).forEach(id -> device.expectAck(id, 0));
        device.send(new Packet(Packet.DISCONNECT, ""));
        device.close();
        app.expect(71, 0, "1-0");
    }

    @Test
    void eachValueOfABatchCounts() {
        MqttDevice device = device();
        assertThat(device.ask("batch_ds", batch(30))).isEmpty();
        assertThat(app.drain()).hasSize(30);
        node.advanceSeconds(5);
        assertThat(device.ask("batch_ds", batch(1))).containsExactly(WARNING);
        node.advanceSeconds(1);
        assertThat(device.ask("batch_ds", batch(769)))
                .containsExactly("downlink/diag batch_ds: a message names at most 768 pins");
        app.expectNothing();
    }

    private MqttDevice device() {
        endpoint = node.endpoint();
        Account account = account();
        app = account.app();
        MqttDevice device = closing(new MqttDevice(endpoint.plainSocket()))
                .withWill("ds/V9", "gone")
                .login(account.token(0));
        app.expect(4, 1, "1-0");
        return device;
    }

    private void expectApplied(int first, int last) {
        for (int id = first; id <= last; id++) {
            app.expect(20, 1, "1-0·vw·1·" + id);
        }
        app.expectNothing();
    }

    private static Packet[] numbered(MqttDevice device, int count, boolean acknowledged) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(i -> device.message(acknowledged ? i : 0, "ds/V1", Integer.toString(i)))
                .toArray(Packet[]::new);
    }

    private static String batch(int values) {
        return IntStream.range(0, values).mapToObj("\"V%d\": 1"::formatted).collect(Collectors.joining(",", "{", "}"));
    }
}
