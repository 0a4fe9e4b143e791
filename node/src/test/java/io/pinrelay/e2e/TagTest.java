package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.device;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Json;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TagTest extends OnSharedNode {
    private static final String BOTH = "tags: [{id: 100000, name: 'Both', deviceIds: [0, 1]}]";

    @Test
    void aWriteIsStoredForEachDeviceAndForTheTag() {
        Account account = account(BOTH, onPin("BUTTON", 1, "V1", "deviceId: 100000"));
        App app = account.app();
        App other = account.anotherApp();
        app.request(20, "1-100000·vw·1·9", 7);
        assertThat(other.receive().text()).isEqualTo("1-100000·vw·1·9");

        assertThat(app.sync("1")).contains("1-100000·vw·1·9");
        assertThat(app.json(70, "1·1").path("value").asText()).isEqualTo("9");
        assertThat(account.device(0).sync("")).containsExactly("vw·1·9");
        assertThat(account.device(1).sync("vr·1")).containsExactly("vw·1·9");
    }

    @Test
    void aWriteWithoutAWidgetShowsInTheAppSyncToo() {
        App app = account(BOTH).app();
        app.request(20, "1-100000·vw·1·9", 7);
        assertThat(app.sync("1")).containsExactlyInAnyOrder("1-100000·vw·1·9", "1-0·vw·1·9", "1-1·vw·1·9");
    }

    @Test
    void oneDeviceOnlineIsEnough() {
        Account account = account(BOTH);
        Device device = account.device(1);
        account.app().send(20, 2, "1-100000·vw·1·9");
        device.expect(20, 2, "vw·1·9");
        account.app().expectNothing();
    }

    @Test
    void writesFollowEditsOfTheTag() {
        Account account = account(BOTH);
        App app = account.app();
        Device dropped = account.device(0);
        Device kept = account.device(1);

        app.ok(47, "1·" + tag(100_000, "One", 1));
        app.send(20, 2, "1-100000·vw·1·9");
        kept.expect(20, 2, "vw·1·9");

        app.ok(48, "1·100000");
        app.send(20, 3, "1-100000·vw·1·10");
        app.expectNothing();
        kept.expectNothing();
        dropped.expectNothing();
    }

    @Test
    void badTagsAreRefused() {
        ObjectNode dashboard = dashboard(BOTH);
        IntStream.range(2, 26).forEach(id -> dashboard.withArray("devices").add(device(id)));
        App app = emptyAccount().with(dashboard).app();

        app.request(46, "1·" + tag(99_999, "Low", 0), 2);
        app.request(46, "1·" + tag(100_000, "Taken id", 0), 2);
        app.request(46, "1·" + tag(100_001, "Both", 0), 2);
        app.request(46, "1·" + tag(100_001, "n".repeat(41), 0), 2);
        app.request(46, "1·" + tag(100_001, "Many", IntStream.range(0, 26).toArray()), 2);
        app.request(47, "1·" + tag(100_000, "n".repeat(41), 0), 2);
        app.request(46, "1·{", 11);
        assertThat(app.json(49, "1")).containsExactly(tag(100_000, "Both", 0, 1));

        app.ask(46, "1·" + tag(100_001, "n".repeat(40), IntStream.range(0, 25).toArray()));
    }

    private static ObjectNode tag(int id, String name, int... devices) {
        ObjectNode tag = Json.object("id: " + id).put("name", name);
        IntStream.of(devices).forEach(tag.putArray("deviceIds")::add);
        return tag;
    }
}
