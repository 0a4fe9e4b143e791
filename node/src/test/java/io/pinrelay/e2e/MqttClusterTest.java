package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.MqttDevice.V3;
import static io.pinrelay.e2e.client.MqttDevice.V5;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.e2e.client.MqttDevice;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** MQTT through any node and across a drain, with our own client and with Mosquitto's. */
class MqttClusterTest extends OnSharedCluster {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    /** Both of Mosquitto's programs on one token, and an app at the node that stays up. */
    private final class Pair {
        private final Mosquitto sub;
        private final Mosquitto pub;
        private final Account account = account();

        Pair(TestNode entry, String version) throws IOException {
            account.moveTo(other.endpoint());
            String options = "-q 1 -V " + version;
            sub = closing(new Mosquitto("mosquitto_sub", entry.endpoint(), token(), options + " -v -t downlink/#"));
            pub = closing(new Mosquitto("mosquitto_pub", entry.endpoint(), token(), options + " -l -t ds/V1"));
        }

        String token() {
            return account.token(0);
        }

        /** A command is lost on a client that has yet to subscribe, so the app repeats it. */
        void exchange(String value) {
            try (App app = other.endpoint().app().login(account.credentials())) {
                pub.type(value);
                await().untilAsserted(() -> {
                    app.send(20, 5, "1-0·vw·2·" + value);
                    app.send(25, 6, "1");
                    assertThat(app.drain()).contains(Frame.of(25, 1111, "1-0·vw·1·" + value));
                    assertThat(sub.printed()).contains("downlink/ds/V2 " + value);
                });
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {V3, V5})
    void anotherNodeTunnelsEveryTransportAndPassesOnTheWill(int version) {
        Account account = account();
        App app = account.app();
        Endpoint entry = other.endpoint();
        for (Socket socket : List.of(entry.plainSocket(), entry.tlsSocket(), entry.mqttWebSocket())) {
            MqttDevice device = closing(new MqttDevice(socket, version)).withWill("ds/V9", "gone");
            device.send(device.connect(account.token(0)), device.message(9, "ds/V1", "early"));
            assertThat(device.receive().hex()).startsWith("0000");
            device.expectAck(9, 0);
            app.expect(4, 1, "1-0");
            app.expect(20, 1, "1-0·vw·1·early");

            device.subscribe("downlink/#");
            app.send(20, 5, "1-0·vw·2·on");
            device.expect("downlink/ds/V2", "on");
            device.close();
            app.expect(20, 1, "1-0·vw·9·gone");
            app.expect(71, 0, "1-0");
        }
    }

    @Test
    void mosquittoPubSaysWhenItsTokenIsWrong() throws Exception {
        account();
        Mosquitto pub = closing(new Mosquitto("mosquitto_pub", other.endpoint(), "wrong", "-t ds/V1 -m 1"));
        assertThat(pub.finish()).isNotZero();
        await().untilAsserted(() -> assertThat(pub.printed()).anyMatch(line -> line.contains("bad user name")));
    }

    /** One test, since a drain is dear to undo. */
    @Test
    void allCarryOnAfterADrainWithNothingAcknowledgedLostAndNoWillPublished() throws Exception {
        List<Pair> pairs = List.of(
                new Pair(home, "mqttv311"),
                new Pair(home, "mqttv5"),
                new Pair(other, "mqttv311"),
                new Pair(other, "mqttv5"));
        pairs.forEach(pair -> pair.exchange("before"));
        Account moving = account();
        Account staying = accountAt(other).with(dashboard());
        List<CompletableFuture<Void>> counters =
                List.of(count(home, moving.token(0)), count(other, moving.token(1)), count(home, staying.token(0)));

        drainHome();
        for (CompletableFuture<Void> counter : counters) {
            counter.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        }
        for (Pair pair : pairs) {
            pair.exchange("after");
            assertThat(pair.sub.printed()).allMatch(line -> line.startsWith("downlink/ds/V2 "));
        }
    }

    /** Publishes 1, 2, 3 and so on until it is cut off. Then it comes back, and checks what was kept. */
    private CompletableFuture<Void> count(TestNode entry, String token) {
        MqttDevice device = closing(new MqttDevice(entry.endpoint().plainSocket(), V5))
                .withWill("ds/V9", "gone")
                .login(token);
        device.publish("ds/V1", "0");
        Runnable counting = () -> {
            int acknowledged = 0;
            while (device.tryPublish("ds/V1", Integer.toString(acknowledged + 1))) {
                acknowledged++;
            }
            expectOnlyValue(entry, token, acknowledged);
        };
        return CompletableFuture.runAsync(counting, task -> new Thread(task).start());
    }

    /** The next may have been applied too, with its acknowledgement lost. The drain may cut this client off again. */
    private static void expectOnlyValue(TestNode entry, String token, int acknowledged) {
        await().ignoreException(UncheckedIOException.class).untilAsserted(() -> {
            try (var back = new MqttDevice(entry.endpoint().plainSocket())) {
                assertThat(back.login(token).subscribe("downlink/#").ask("get/ds/all", ""))
                        .singleElement()
                        .isIn("downlink/ds/V1 " + acknowledged, "downlink/ds/V1 " + (acknowledged + 1));
            }
        });
    }
}
