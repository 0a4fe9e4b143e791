package io.pinrelay.e2e;

import static io.pinrelay.e2e.Readings.expectPoints;
import static io.pinrelay.e2e.Readings.point;
import static io.pinrelay.e2e.Readings.report;
import static io.pinrelay.e2e.client.Dashboards.chart;
import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.onPins;
import static io.pinrelay.e2e.client.Dashboards.stream;
import static io.pinrelay.e2e.client.Dashboards.widget;
import static java.time.temporal.ChronoUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An account that has left memory, with its node or by being idle, comes back as it was. */
class DurabilityTest extends OnSharedNode {
    private static final byte[] BINARY_WRITE = {'v', 'w', 0, '2', '1', 0, (byte) 0xFF, 0, (byte) 0xC3};

    @Test
    void everythingSurvivesARestart() {
        Account account = usedAccount();
        expectTheSameAfter(account, () -> restart(account));
    }

    @Test
    void everythingSurvivesEviction() {
        Account account = usedAccount();
        expectTheSameAfter(account, () -> idleUntilEvicted(account));
    }

    @Test
    void aRestartWithDevicesConnectedLosesNothingAndCountsNothingTwice() {
        Account account = account(chart(1, stream(0, "V1")));
        String revoked = account.token(1);
        String refreshed = account.app().ask(9, "1·1").text();
        Instant first = node.passInto(MINUTES);
        report(account, 0, "vw·1·7");
        Instant second = node.passInto(MINUTES);
        account.device(0).write("vw·1·10");

        restart(account);
        assertThat(account.app().json(50, "1·0").get("status").asText()).isEqualTo("OFFLINE");
        assertThat(account.app().sync("1")).containsExactly("1-0·vw·1·10");
        report(account, 0, "vw·1·20");
        node.passInto(MINUTES);
        expectPoints(account.app(), "1·1·ONE_HOUR", point(7, first), point(15, second));

        Device device = closing(node.endpoint().device());
        device.request(29, revoked, 9);
        device.ok(29, refreshed);
    }

    private Account usedAccount() {
        Account account = account(
                        "tags: [{id: 100000, name: 'Both', deviceIds: [0, 1]}]",
                        onPin("BUTTON", 1, "V1"),
                        onPin("GAUGE", 2, "V2"),
                        onPins("RGB", 3, List.of("V3", "V3", "V3"), "splitMode: false"),
                        onPin("TABLE", 4, "V4"),
                        onPin("SLIDER", 5, "V5", "deviceId: 200000"),
                        onPin("SLIDER", 6, "V6"),
                        chart(8, stream(0, "V2")),
                        widget("HOLOGRAM", 7, "beams: [1, 2]"),
                        widget("DEVICE_SELECTOR", 200_000, "deviceIds: [0, 1], value: 0"))
                .withInactive(dashboard("id: 2"));
        App app = account.app();
        app.ok(20, "1·vu·200000·1");
        for (String write :
                List.of("1-0·vw·1·1", "1-0·vw·3·1·2·3", "1-200000·vw·5·50", "1-100000·vw·9·9", "1·vw·6·6")) {
            app.request(20, write, 7);
        }
        Device device = account.device(0);
        device.ok(17, "ver·0.6.1·h-beat·10·dev·ESP8266");
        device.ok(19, "1·label·Pump");
        device.ok(19, "30·label·No widget");
        device.send(Frame.of(20, 2, BINARY_WRITE));
        device.write("vw·2·21.5", "vw·4·add·1·Pump·on", "vw·20·Grüße ☀", "dw·13·1");
        device.hangUp();
        app.drain();
        app.ok(35, "1·6");
        return account;
    }

    private void expectTheSameAfter(Account account, Runnable absence) {
        JsonNode profile = account.app().load("");
        List<Frame> values = appSync(account.app());
        absence.run();
        assertThat(account.app().load("")).isEqualTo(profile);
        assertThat(appSync(account.app())).containsExactlyInAnyOrderElementsOf(values);

        Device device = account.device(0);
        assertThat(device.sync("vr·1·2·3·6·9")).containsExactly("vw·1·1", "vw·2·21.5", "vw·3·1·2·3", "vw·9·9");
        device.send(16, 4, "vr·21");
        device.expect(Frame.of(20, 4, BINARY_WRITE));
    }

    /** Live points are kept in memory alone, so their loss shows that the account really left it. */
    private void idleUntilEvicted(Account account) {
        assertThat(account.app().graph("1·8·LIVE").values(0)).containsExactly(21.5);
        await().pollInSameThread().untilAsserted(() -> {
            account.app().hangUp();
            // Twice, since the node may count idleness from when it first notices.
            node.pass(Duration.ofMinutes(6));
            node.pass(Duration.ofMinutes(6));
            account.app().request(60, "1·8·LIVE", 17);
        });
    }

    private void restart(Account account) {
        node.restart(TestNode.GENEROUS);
        account.moveTo(node.endpoint());
    }

    private static List<Frame> appSync(App app) {
        app.ok(25, "1");
        return app.drain();
    }
}
