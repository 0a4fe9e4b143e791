package io.pinrelay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Client;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Json;
import io.pinrelay.e2e.client.MqttDevice;
import io.pinrelay.e2e.client.Script;
import java.net.Socket;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each transport writes a pin of its own, which all of them then read. Their clients are all connected at once. */
class EveryTransportTest extends OnSharedNode {
    private static final String PINS = "/dashboards/1/devices/0/pins/V";

    private enum Role {
        DEVICE,
        APP,
        API
    }

    /**
     * A client of device 0's virtual pins.
     *
     * @param write returns once the node has taken the value
     * @param pushed what it has been sent since the last look, each as {@code pin·value}
     */
    private record Party(
            String name,
            Role role,
            BiConsumer<Integer, String> write,
            IntFunction<String> read,
            Supplier<List<String>> pushed) {

        void skipPushed() {
            var _ = pushed.get();
        }

        /** The connections of one device do not hear each other. */
        boolean hears(Party writer) {
            return role == Role.APP ? !equals(writer) : role == Role.DEVICE && writer.role != Role.DEVICE;
        }
    }

    private Account account;
    private Api api;

    @TestFactory
    Stream<DynamicTest> aWriteReachesEveryReader() {
        account = account();
        api = Api.login(endpoint, account);
        Script script = new Script(endpoint, account.token(0));
        List<Party> parties = List.of(
                device("a device over TCP", endpoint.device()),
                device("a device over TLS", endpoint.tlsDevice()),
                device("a device over WebSocket", endpoint.webSocketDevice()),
                mqtt("MQTT", endpoint.plainSocket()),
                mqtt("MQTT over TLS", endpoint.tlsSocket()),
                mqtt("MQTT over WebSocket", endpoint.mqttWebSocket()),
                app("an app over TLS", endpoint.app()),
                app("an app over WebSocket", endpoint.webSocketApp()),
                request(
                        "the legacy HTTP API",
                        (pin, value) -> script.legacy("update/V" + pin + "?value=" + value)
                                .ok(),
                        pin -> Json.parse(script.legacy("get/V" + pin).ok())
                                .get(0)
                                .asText()),
                request(
                        "the cloud's HTTP API",
                        (pin, value) ->
                                script.cloud("update?v" + pin + "=" + value).ok(),
                        pin -> script.cloud("get?v" + pin).ok()),
                request(
                        "the web API",
                        (pin, value) ->
                                api.put(PINS + pin, "value: '" + value + "'").ok(),
                        pin -> api.get(PINS + pin).ok().get("value").asText()));
        return IntStream.range(0, parties.size())
                .mapToObj(pin -> DynamicTest.dynamicTest(
                        "written by " + parties.get(pin).name(), () -> check(parties.get(pin), pin, parties)));
    }

    private void check(Party writer, int pin, List<Party> readers) {
        String value = pin + ".50";
        // What one MQTT client has asked for goes to the device's other subscribers too.
        readers.forEach(Party::skipPushed);

        writer.write().accept(pin, value);

        for (Party reader : readers) {
            assertThat(reader.pushed().get())
                    .as("sent to " + reader.name())
                    .isEqualTo(reader.hears(writer) ? List.of(pin + "·" + value) : List.of());
        }
        for (Party reader : readers) {
            assertThat(reader.read().apply(pin)).as("read by " + reader.name()).isEqualTo(value);
        }
        JsonNode history = api.get(PINS + pin + "/history").ok();
        assertThat(history.valueStream().map(minute -> minute.get("count") + " × " + minute.get("mean")))
                .containsExactly("1 × " + pin + ".5");
    }

    private Party device(String name, Device device) {
        closing(device).login(account.token(0));
        return new Party(
                name,
                Role.DEVICE,
                (pin, value) -> device.write("vw·" + pin + "·" + value),
                pin -> only(device.sync("vr·" + pin), "vw·" + pin + "·"),
                () -> pushed(device));
    }

    private Party mqtt(String name, Socket socket) {
        MqttDevice device =
                closing(new MqttDevice(socket)).login(account.token(0)).subscribe("downlink/ds/#");
        return new Party(
                name,
                Role.DEVICE,
                (pin, value) -> device.publish("ds/V" + pin, value),
                pin -> {
                    device.drain();
                    return only(device.ask("get/ds", "V" + pin), "downlink/ds/V" + pin + " ");
                },
                () -> device.drain().stream()
                        .map(message -> message.replace("downlink/ds/V", "").replace(' ', '·'))
                        .toList());
    }

    private Party app(String name, App app) {
        closing(app).login(account.credentials());
        return new Party(
                name,
                Role.APP,
                (pin, value) -> {
                    app.send(20, 2, "1-0·vw·" + pin + "·" + value);
                    app.expectNothing();
                },
                pin -> only(app.sync("1"), "1-0·vw·" + pin + "·"),
                () -> pushed(app));
    }

    private static Party request(String name, BiConsumer<Integer, String> write, IntFunction<String> read) {
        return new Party(name, Role.API, write, read, List::of);
    }

    private static List<String> pushed(Client client) {
        return client.drain().stream()
                .map(frame -> frame.text().replaceFirst("^(1-0·)?vw·", ""))
                .toList();
    }

    /** What follows the prefix in the one message that has it. */
    private static String only(List<String> messages, String prefix) {
        List<String> found =
                messages.stream().filter(message -> message.startsWith(prefix)).toList();
        assertThat(found).as("%s among %s", prefix, messages).hasSize(1);
        return found.get(0).substring(prefix.length());
    }
}
