package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.e2e.client.Json;
import java.util.List;
import org.junit.jupiter.api.Test;

class DashboardEditTest extends OnSharedNode {
    @Test
    void theProfileHoldsEveryDashboardAndEveryStoredValue() {
        Account account = account(onPin("GAUGE", 1, "V1")).withInactive(dashboard("id: 2, name: 'Gewächshaus ☀'"));
        Device device = account.device(0);
        device.write("vw·1·21.5", "vw·20·a·b");
        device.ok(19, "30·label·Pump");
        account.app().drain();

        JsonNode profile = account.app().load("");
        assertThat(profile.at("/dashBoards/0/widgets/0/value").textValue()).isEqualTo("21.5");
        assertThat(profile.at("/dashBoards/0/devices/0/token").asText()).isEqualTo(account.token(0));
        assertThat(profile.at("/dashBoards/1/name").asText()).isEqualTo("Gewächshaus ☀");
        assertThat(profile.get("pinsStorage"))
                .isEqualTo(Json.object("'1-0-v20': 'a\\u0000b', '1-0-v30-label': 'Pump'"));
    }

    @Test
    void aDashboardThatIsSentBackDoesNotBringBackOldValues() {
        Account account = account(onPin("BUTTON", 1, "V1", "value: '0'"));
        JsonNode loadedEarlier = account.app().load("1");
        account.app().request(20, "1-0·vw·1·1", 7);

        account.app().ok(22, loadedEarlier.toString());

        assertThat(account.device(0).sync("vr·1")).containsExactly("vw·1·1");
    }

    @Test
    void emptyThingsAreLeftOut() {
        App app = emptyAccount().app();
        app.ok(
                21,
                Json.object("id: 1, name: '', widgets: [], devices: [], tags: null")
                        .toString());
        assertThat(app.load("1").fieldNames())
                .toIterable()
                .contains("isActive", "keepScreenOn")
                .doesNotContain("name", "widgets", "devices", "tags");
    }

    @Test
    void devicesGetNewTokensWhateverTheJsonSays() {
        String someoneElses = account().token(0);
        ObjectNode dashboard = dashboard();
        dashboard.withObject("/devices/0").put("token", someoneElses);
        Account account = emptyAccount().with(dashboard);
        assertThat(List.of(account.token(0), account.token(1), someoneElses))
                .doesNotHaveDuplicates()
                .allMatch(token -> token.matches("[A-Za-z0-9_-]{32}"));
    }

    @Test
    void withTheNoTokenPrefixTheyGetNone() {
        App app = emptyAccount().app();
        app.ok(21, "no_token·" + dashboard());
        assertThat(app.json(45, "1")).hasSize(2).noneMatch(device -> device.has("token"));
    }

    @Test
    void anUpdateReplacesSettingsAndWidgetsAndKeepsTheRest() {
        Account account = account("tags: [{id: 100000, name: 'One', deviceIds: [0]}]", onPin("BUTTON", 1, "V1"));
        App app = account.app();
        Device device = account.device(0);
        JsonNode before = app.load("1");
        node.advanceSeconds(1);

        app.ok(
                22,
                dashboard("name: 'New', keepScreenOn: true, devices: []", onPin("LED", 2, "V2"))
                        .toString());
        JsonNode after = app.load("1");
        assertThat(after.get("name").asText()).isEqualTo("New");
        assertThat(after.get("keepScreenOn").asBoolean()).isTrue();
        assertThat(after.get("widgets").findValuesAsText("type")).containsExactly("LED");
        assertThat(after.get("updatedAt").asLong()).isEqualTo(node.now().toEpochMilli());
        for (String kept : List.of("devices", "tags", "isActive", "createdAt")) {
            assertThat(after.get(kept)).as(kept).isNotNull().isEqualTo(before.get(kept));
        }
        device.write("vw·2·255");
        app.expect(20, 2, "1-0·vw·2·255");
    }

    @Test
    void settingsLeaveWidgetsAloneAndResetWhatTheyDoNotName() {
        App app = account("keepScreenOn: true", onPin("BUTTON", 1, "V1")).app();
        ObjectNode settings = Json.object("name: 'Set', isAppConnectedOn: true, widgetBackgroundOn: true, color: 255");
        app.ok(38, "1·" + settings);
        JsonNode after = app.load("1");
        assertThat(after.properties())
                .containsAll(settings.properties())
                .containsAll(Json.object("keepScreenOn: false, isActive: true").properties());
        assertThat(after.get("widgets")).hasSize(1);
    }

    @Test
    void deletingDropsItsConnectionsTokensAndValues() {
        Account account = account().with(dashboard("id: 2"));
        Device doomed = account.device(1, 0);
        Device spared = account.device(2, 0);
        doomed.write("vw·1·5");
        account.app().send(23, 5, "1");
        assertThat(account.app().drain()).contains(Frame.response(5, 200));

        doomed.expectClosed();
        spared.expectNothing();
        closing(endpoint.device()).request(29, account.token(0), 9);
        assertThat(account.with(dashboard()).device(0).sync("")).isEmpty();
    }

    @Test
    void editsSentWithoutWaitingAreAppliedAndAnsweredInOrder() {
        App app = emptyAccount().app();
        app.send(
                Frame.of(21, 2, dashboard().toString()),
                Frame.of(33, 3, "1·" + onPin("BUTTON", 1, "V1")),
                Frame.of(33, 4, "1·" + onPin("BUTTON", 1, "V2")),
                Frame.of(35, 5, "1·1"),
                Frame.of(70, 6, "1·1"));
        assertThat(app.drain())
                .containsExactly(
                        Frame.response(2, 200),
                        Frame.response(3, 200),
                        Frame.response(4, 6),
                        Frame.response(5, 200),
                        Frame.response(6, 2));
    }

    @Test
    void editsFromTwoAppsAtOnceAreAllKept() {
        Account account = account();
        List<App> apps = List.of(account.app(), account.anotherApp());
        for (int id = 1; id <= 20; id++) {
            apps.get(id % 2).send(33, id, "1·" + onPin("BUTTON", id, "V" + id));
        }
        apps.forEach(app -> assertThat(app.drain()).hasSize(10).allMatch(reply -> reply.status() == 200));
        assertThat(account.app().load("1").get("widgets")).hasSize(20);
    }

    @Test
    void anUnknownOrUnparsableDashboardIsAnIllegalCommand() {
        App app = account().app();
        for (String id : List.of("9", "x", "99999999999")) {
            List.of(7, 8, 9, 23, 24, 45, 49).forEach(command -> app.request(command, id, 2));
            List.of(35, 44, 48, 50, 70).forEach(command -> app.request(command, id + "·0", 2));
            app.request(33, id + "·" + onPin("BUTTON", 1, "V1"), 2);
            app.request(38, id + "·{}", 2);
        }
        app.request(22, dashboard("id: 9").toString(), 2);
    }

    @Test
    void brokenJsonIsAnIllegalBodyAndChangesNothing() {
        App app = account().app();
        JsonNode before = app.load("");
        for (String json : List.of("{\"id\":", "[]", "null", "text", "{\"id\":1} and more")) {
            List.of(21, 22).forEach(command -> app.request(command, json, 11));
            List.of(33, 34, 38, 42, 43, 46, 47).forEach(command -> app.request(command, "1·" + json, 11));
        }
        assertThat(app.load("")).isEqualTo(before);
    }
}
