package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Client;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The default rate: 100 frames a second, and a burst of 1,000. Counts allow for the few frames of setting up. */
class QuotaTest {
    private static TestNode node;

    private Account account;
    private App app;
    private Device device;

    @BeforeAll
    static void start() {
        node = new TestNode(TestNode.newDatabase(), Map.of());
    }

    @AfterAll
    static void stop() throws IOException {
        node.close();
    }

    @BeforeEach
    void connect() {
        account = node.newAccount().with(dashboard());
        app = account.app();
        device = account.device(0);
        device.ok(17, "h-beat·100");
    }

    @AfterEach
    void disconnect() {
        account.close();
    }

    @Test
    void aBurstJustAfterConnectingPasses() {
        assertThat(flood(device, "vw·1·", 990)).isEmpty();
        assertThat(app.drain()).hasSize(990);
    }

    @Test
    void pastTheBurstWholeFramesAreDroppedWithOneWarningAndPingsAreAnswered() {
        assertThat(flood(device, "vw·1·", 1500)).map(Frame::status).containsExactly(1);
        List<Frame> relayed = app.drain();
        assertThat(relayed).hasSizeBetween(990, 1000).containsExactly(numbered("1-0·vw·1·", relayed.size()));
        assertThat(app.sync("1")).containsExactly("1-0·vw·1·" + relayed.size());
        device.ok(6, "");
    }

    @Test
    void theAllowanceComesBackAtTheRateAndTheWarningOnceAMinute() {
        flood(device, "vw·1·", 1500);
        app.drain();

        node.advanceSeconds(2);
        assertThat(flood(device, "vw·1·", 1500)).isEmpty();
        assertThat(app.drain()).hasSizeBetween(195, 200);

        node.pass(Duration.ofSeconds(61));
        assertThat(flood(device, "vw·1·", 1500)).map(Frame::status).containsExactly(1);
        assertThat(app.drain()).hasSizeBetween(995, 1000);
    }

    @Test
    void eachConnectionHasItsOwn() {
        Device other = account.device(0);
        flood(device, "vw·1·", 1500);
        app.drain();
        other.write("vw·2·5");
        app.expect(20, 2, "1-0·vw·2·5");
    }

    @Test
    void appsHaveOneToo() {
        assertThat(flood(app, "1-0·vw·1·", 1500)).map(Frame::status).containsExactly(1);
        assertThat(device.drain()).hasSizeBetween(990, 1000);
    }

    @Test
    void soDoWebSocketsHoweverManyFramesAMessageHolds() {
        try (Device web = node.endpoint().webSocketDevice().login(account.token(1))) {
            app.expect(4, 1, "1-1");
            assertThat(flood(web, "vw·1·", 1500)).map(Frame::status).containsExactly(1);
            assertThat(app.drain()).hasSizeBetween(990, 1000);
        }
    }

    /** Returns what the node says to it. */
    private static List<Frame> flood(Client client, String prefix, int count) {
        client.send(numbered(prefix, count));
        return client.drain();
    }

    private static Frame[] numbered(String prefix, int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(i -> Frame.of(20, i, prefix + i))
                .toArray(Frame[]::new);
    }
}
