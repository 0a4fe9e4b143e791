package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.device;
import static io.pinrelay.e2e.client.Dashboards.widget;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Client;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each stated limit, from both sides. */
class LimitsTest extends OnSharedNode {
    private static final int KIB = 1024;

    @Test
    void aDeviceBodyBeforeLogin() {
        String token = account().token(0);
        closing(endpoint.device()).login(token + " ".repeat(256 - token.length()));
        expectRefusedFromTheHeader(closing(endpoint.device()), 29, 257);
    }

    @Test
    void aDeviceBodyAfterLogin() {
        Account account = account();
        String largest = "vw·1·" + "x".repeat(65_535 - 5);
        account.device(0).write(largest);
        account.app().expect(20, 2, "1-0·" + largest);
    }

    @Test
    void anAppBodyBeforeLogin() {
        App app = closing(endpoint.app());
        String login = "nobody@example.com·x·Android·";
        app.request(2, login + "1".repeat(KIB - login.length()), 3);
        expectRefusedFromTheHeader(app, 2, KIB + 1);
        expectRefusedFromTheHeader(closing(endpoint.app()), 1, 0xFFFF_FFFF);
    }

    @Test
    void anAppBodyAfterLogin() {
        Account account = emptyAccount();
        account.app().ok(6, "x".repeat(512 * KIB));
        expectRefusedFromTheHeader(account.app(), 21, 512 * KIB + 1);
        expectRefusedFromTheHeader(account.app(), 21, 0x8000_0000);
    }

    @Test
    void theSizeOfADashboard() {
        App app = emptyAccount().app();
        app.request(21, ofSize(dashboard(), 256 * KIB + 1), 6);
        app.ok(21, ofSize(dashboard(), 250 * KIB));
        app.request(22, ofSize(dashboard(), 256 * KIB + 1), 6);
    }

    @Test
    void aDashboardCannotOutgrowItsSizeAWidgetAtATime() {
        App app = account().app();
        List<Integer> statuses = IntStream.rangeClosed(1, 18)
                .mapToObj(id -> app.request(33, "1·" + ofSize(widget("TEXT", id, ""), 16 * KIB)))
                .map(Frame::status)
                .toList();
        assertThat(statuses.subList(0, 15)).containsOnly(200);
        assertThat(statuses.subList(16, 18)).containsOnly(6);
    }

    @Test
    void aSyncOfNearlyAllThatAnAccountMayStoreWaitsForItsApp() {
        Account account = inactiveAccount();
        Device device = account.device(0);
        IntStream.range(0, 250).forEach(pin -> device.write("vw·" + pin + "·" + "x".repeat(60 * KIB)));
        App late = account.anotherApp();

        late.ok(25, "1");
        // The sync is written in one go up to where it has to wait, so another answer shows that it has got there.
        account.app().drain();

        assertThat(late.drain()).hasSize(250);
    }

    @Test
    void theSizeOfAWidget() {
        App app = account().app();
        app.request(33, "1·" + ofSize(widget("TEXT", 1, ""), 20 * KIB + 1), 6);
        app.ok(33, "1·" + ofSize(widget("TEXT", 1, ""), 19 * KIB));
        app.request(34, "1·" + ofSize(widget("TEXT", 1, ""), 20 * KIB + 1), 6);
    }

    @Test
    void theDepthOfJson() {
        App app = account().app();
        app.ok(21, nested(2, 32));
        app.request(21, nested(3, 33), 11);
        app.request(21, nested(3, 100_000), 11);
        assertThat(app.load("").get("dashBoards")).hasSize(2);
    }

    @Test
    void dashboardsInAnAccount() {
        App app = emptyAccount().app();
        IntStream.rangeClosed(1, 100).forEach(id -> app.ok(21, "{\"id\":" + id + "}"));
        app.request(21, "{\"id\":101}", 1);
        app.ok(23, "1");
        app.ok(21, "{\"id\":101}");
    }

    @Test
    void devicesInADashboard() {
        App app = emptyAccount().app();
        app.request(21, withDevices(51).toString(), 6);
        app.ok(21, withDevices(49).toString());
        app.ask(42, "1·" + device(49));
        app.request(42, "1·" + device(50), 6);
    }

    @Test
    void storedPinsInAnAccount() {
        Account account = emptyAccount().withInactive(withDevices(27));
        int left = 20_000;
        Device device = null;
        for (int id = 0; left > 0; id++) {
            var writes = new ArrayList<Frame>();
            for (int i = 0; i < 3 * 256 && left > 0; i++, left--) {
                writes.add(Frame.of(20, 2, "vda".charAt(i / 256) + "w·" + i % 256 + "·1"));
            }
            device = account.device(id);
            device.send(writes.toArray(Frame[]::new));
            device.expectNothing();
        }
        device.request(20, "aw·255·one too many", 1);
        device.write("vw·0·known pins still change");
        assertThat(device.sync("vr·0")).containsExactly("vw·0·known pins still change");
    }

    @Test
    void storedBytesInAnAccount() {
        Account account = inactiveAccount();
        String value = "x".repeat(65_000);
        Device first = account.device(0);
        IntStream.range(0, 256).forEach(pin -> first.write("vw·" + pin + "·" + value));

        Device second = account.device(1);
        IntStream.range(0, 3).forEach(pin -> second.send(20, 2, "vw·" + pin + "·" + value));
        assertThat(second.drain()).containsOnly(Frame.response(2, 1));

        first.write("vw·0·small", "vw·1·small");
        second.write("vw·2·" + value);
    }

    /** The body is never sent, so the node cannot have waited for it. */
    private static void expectRefusedFromTheHeader(Client client, int command, int length) {
        client.sendBytes(client.header(command, 5, length));
        client.expectStatus(5, 1);
        client.expectClosed();
    }

    private static String ofSize(ObjectNode json, int bytes) {
        int unpadded = json.put("notes", "").toString().length();
        return json.put("notes", "x".repeat(bytes - unpadded)).toString();
    }

    private static String nested(int id, int depth) {
        return "{\"id\":" + id + ",\"notes\":" + "[".repeat(depth - 1) + "1" + "]".repeat(depth - 1) + "}";
    }

    private static ObjectNode withDevices(int count) {
        ObjectNode dashboard = dashboard();
        dashboard
                .putArray("devices")
                .addAll(IntStream.range(0, count).mapToObj(id -> device(id)).toList());
        return dashboard;
    }
}
