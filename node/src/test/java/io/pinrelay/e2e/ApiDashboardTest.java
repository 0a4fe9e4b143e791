package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.onPin;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Dashboards;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.e2e.client.Json;
import io.pinrelay.e2e.client.Tab;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Dashboards, their parts and their sharing through the web API, as connected apps, guests and devices see it. */
class ApiDashboardTest extends ThroughOtherNode {
    private static final String WIDGETS = DASHBOARD + "/widgets";
    private static final String SLIDER = "type: 'SLIDER', width: 8, height: 1, pinType: 'VIRTUAL', pin: 1";

    @Test
    void aDashboardIsMadeCopiedChangedAndDeleted() {
        given(onPin("SLIDER", 1, "V1", "value: '42', shade: 'teal'"));
        Device device = account.device(0);

        ObjectNode read = (ObjectNode) api.get(DASHBOARD).ok();
        assertThat(read.deepCopy().<JsonNode>without("tags")).isEqualTo(app.load("1"));
        api.post("/dashboards", read).refused(409);
        Api.Answer copy = api.post("/dashboards", read.deepCopy().without("id"));
        assertThat(copy.status()).isEqualTo(201);
        assertThat(copy.header("Location")).isEqualTo("/api/v1/dashboards/2");
        assertHas(copy.json().at("/widgets/0"), "value: '42', shade: 'teal'");
        assertThat(each(copy.json().get("devices"), "token")).hasSize(2).doesNotContain(account.token(0));

        assertHas(api.patch(DASHBOARD, "keepScreenOn: true").ok(), "name: 'Test', keepScreenOn: true, color: -1");
        api.put(DASHBOARD, "name: 'No widgets'").refused(400);
        api.put(DASHBOARD, read.deepCopy().put("id", 2)).refused(400);
        device.write("vw·1·43");
        assertHas(api.put(DASHBOARD, read.put("name", "Shed")).ok().at("/widgets/0"), "value: '43'");
        JsonNode list = api.get("/dashboards").ok();
        assertThat(each(list, "name")).containsExactly("Shed", "Test");
        assertHas(list.get(0), "id: 1, isActive: true, widgetCount: 1, deviceCount: 2, onlineCount: 1");

        assertThat(api.delete(DASHBOARD).status()).isEqualTo(204);
        device.expectClosed();
        api.get(DASHBOARD).refused(404);
    }

    @Test
    void devicesAndAppsHearOfAStopAndAStart() {
        given(onPin("BUTTON", 1, "D13", "value: '1'"));
        Device device = account.device(0);
        device.drain();

        assertHas(api.post(DASHBOARD + "/stop").ok(), "isActive: false");
        app.expect(8, 111, "1");
        device.write("vw·2·5");
        app.expectNothing();

        assertHas(api.post(DASHBOARD + "/start").ok(), "isActive: true");
        device.expect(20, 1, "pm·13·out");
        app.expect(7, 111, "1");
        app.expect(25, 1111, "1-0·vw·2·5");
        app.expect(25, 1111, "1-0·dw·13·1");
    }

    @Test
    void aDeviceLogsInUntilItsTokenIsReplacedOrItIsDeleted() {
        given();
        String path = DASHBOARD + "/devices/2";
        JsonNode made = api.post(DASHBOARD + "/devices", "name: 'Pump', token: 'chosen'")
                .ok();
        assertHas(made, "id: 2, name: 'Pump', boardType: 'Generic Board', status: 'OFFLINE'");
        Device device = closing(endpoint.device()).login(made.get("token").asText());

        JsonNode renamed = api.put(path, "name: 'Well', boardType: 'ESP32'").ok();
        assertHas(renamed, "name: 'Well', status: 'ONLINE', token: " + made.get("token"));
        device.expectNothing();

        String token = api.post(path + "/token").ok().get("token").asText();
        device.expectClosed();
        closing(endpoint.device()).request(29, made.get("token").asText(), 9);
        device = closing(endpoint.device()).login(token);

        api.delete(path).ok();
        device.expectClosed();
        assertThat(each(api.get(DASHBOARD + "/devices").ok(), "id")).containsExactly("0", "1");
    }

    @Test
    void aTagAndAWidgetThatAreMadeHereCarryAnAppsWrite() {
        given();
        Device device = account.device(1);
        assertHas(api.post(DASHBOARD + "/tags", "name: 'All', deviceIds: [0]").ok(), "id: 100000");
        api.put(DASHBOARD + "/tags/100000", "name: 'All', deviceIds: [0, 1]").ok();
        assertHas(api.post(WIDGETS, SLIDER + ", deviceId: 100000").ok(), "id: 1");
        assertHas(
                api.post(WIDGETS, "type: 'DEVICE_SELECTOR', width: 2, height: 1")
                        .ok(),
                "id: 200000");

        app.send(20, 5, "1-100000·vw·1·7");
        device.expect(20, 5, "vw·1·7");
        assertHas(api.put(WIDGETS + "/1", SLIDER + ", deviceId: 100000, x: 3").ok(), "x: 3, value: '7'");
        assertThat(api.get(WIDGETS).ok().get(0)).isEqualTo(app.json(70, "1·1"));

        api.delete(WIDGETS + "/1").ok();
        api.delete(DASHBOARD + "/tags/100000").ok();
        app.request(70, "1·1", 2);
        assertThat(api.get(DASHBOARD + "/tags").ok()).isEmpty();
    }

    @Test
    void unknownThingsTakenIdsAndLimitsAreToldApart() {
        given(onPin("SLIDER", 1, "V1"));
        api.post(DASHBOARD + "/tags", "name: 'All'").ok();
        JsonNode before = api.get(DASHBOARD).ok();

        Map.of(
                        "/devices/9",
                        "name: 'x'",
                        "/tags/100009",
                        "name: 'x'",
                        "/widgets/9",
                        SLIDER,
                        "/rules/9",
                        "type: 'TIMER'")
                .forEach((part, body) -> {
                    api.get(DASHBOARD + part).refused(404);
                    api.put(DASHBOARD + part, body).refused(404);
                    api.delete(DASHBOARD + part).refused(404);
                });
        api.post(DASHBOARD + "/devices/9/token").refused(404);
        api.post("/dashboards/9/start").refused(404);

        api.post(DASHBOARD + "/devices", "id: 1").refused(409);
        api.post(DASHBOARD + "/tags", "name: 'All'").refused(409);
        api.post(WIDGETS, SLIDER + ", id: 1").refused(409);

        assertThat(api.post(DASHBOARD + "/tags", "deviceIds: [7]").refused(400)).contains("no device 7");
        assertThat(api.put(WIDGETS + "/1", "type: 'LED', width: 1, height: 1").refused(400))
                .contains("keeps its type");
        assertThat(api.post(WIDGETS, "type: 'LED', width: 0, height: 1").refused(400))
                .contains("1 by 1");
        assertThat(api.post(WIDGETS, SLIDER + ", label: '" + "x".repeat(21_000) + "'")
                        .refused(400))
                .contains("20 KiB");
        ObjectNode crowded = Json.object("");
        IntStream.rangeClosed(0, 50)
                .forEach(id -> crowded.withArrayProperty("devices").add(Dashboards.device(id)));
        assertThat(api.post("/dashboards", crowded).refused(400)).contains("too many devices");
        assertThat(api.get(DASHBOARD).ok()).isEqualTo(before);
    }

    @Test
    void aTabCannotUndoWhatItHasNotSeen() {
        given(onPin("SLIDER", 1, "V1"));
        Tab tab = new Tab(api);
        String first = api.get(DASHBOARD).header("ETag");

        account.device(0).write("vw·1·5");
        api.post(DASHBOARD + "/stop").ok();
        api.post(DASHBOARD + "/devices/1/token").ok();
        Api.Answer moved = tab.edit(first, "PUT", WIDGETS + "/1", SLIDER + ", x: 4");
        moved.ok();
        String second = moved.header("ETag");
        assertThat(second)
                .isNotEqualTo(first)
                .isEqualTo(api.get(DASHBOARD + "/rules").header("ETag"));

        tab.edit(first, "PUT", WIDGETS + "/1", SLIDER).refused(412);
        tab.edit(first, "PUT", DASHBOARD, "widgets: []").refused(412);
        tab.edit(first, "DELETE", DEVICE, null).refused(412);
        tab.edit(first, "DELETE", DASHBOARD, null).refused(412);
        tab.edit("\"\"", "DELETE", DASHBOARD, null).refused(412);
        assertHas(api.get(WIDGETS + "/1").ok(), "x: 4");

        // As nginx passes it on when it compresses.
        String third =
                tab.edit("W/" + second, "PATCH", DASHBOARD, "name: 'Shed'").header("ETag");
        app.drain();
        app.ok(35, "1·1");
        tab.edit(third, "PATCH", DASHBOARD, "name: 'Barn'").refused(412);
        assertHas(tab.edit("*", "PATCH", DASHBOARD, "theme: 'BlynkLight'").ok(), "name: 'Shed'");
    }

    @Test
    void editsAtOneMomentTakeTurns() {
        given(onPin("SLIDER", 1, "V1"));
        Tab tab = new Tab(api);
        String version = api.get(DASHBOARD).header("ETag");

        List<Api.Answer> moves = atOnce(x -> tab.edit(version, "PUT", WIDGETS + "/1", SLIDER + ", x: " + x));
        assertThat(moves).extracting(Api.Answer::status).containsExactlyInAnyOrder(200, 412, 412, 412, 412, 412);

        assertThat(atOnce(x -> tab.edit("*", "POST", "/dashboards", "name: 'New'")))
                .extracting(answer -> answer.ok().get("id").asInt())
                .containsExactlyInAnyOrder(2, 3, 4, 5, 6, 7);
    }

    @Test
    void guestsFollowTheSwitchAndTheToken() {
        given();
        String sharing = DASHBOARD + "/sharing";
        assertHas(api.get(sharing).ok(), "isShared: false, token: null");
        String token = api.put(sharing, "isShared: true").ok().get("token").asText();
        app.expect(26, 111, "1·on");
        App guest = closing(endpoint.app());
        guest.ok(32, account.credentials().email() + "·" + token);

        assertHas(api.put(DASHBOARD, "widgets: [], isShared: false").ok(), "isShared: true");
        assertHas(api.put(sharing, "isShared: false").ok(), "isShared: false, token: '" + token + "'");
        guest.expect(26, 111, "1·off");
        api.put(sharing, "isShared: true").ok();
        guest.expect(26, 111, "1·on");

        String renewed = api.post(sharing + "/token").ok().get("token").asText();
        assertThat(guest.untilClosed()).extracting(Frame::status).containsExactly(6);
        guest = closing(endpoint.app());
        guest.request(32, account.credentials().email() + "·" + token, 6);
        guest.ok(32, account.credentials().email() + "·" + renewed);
    }

    private static List<Api.Answer> atOnce(IntFunction<Api.Answer> request) {
        List<CompletableFuture<Api.Answer>> sent = IntStream.rangeClosed(1, 6)
                .mapToObj(each ->
                        CompletableFuture.supplyAsync(() -> request.apply(each), work -> new Thread(work).start()))
                .toList();
        return sent.stream().map(CompletableFuture::join).toList();
    }
}
