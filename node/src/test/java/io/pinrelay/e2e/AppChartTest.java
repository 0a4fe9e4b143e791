package io.pinrelay.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.pinrelay.e2e.client.Dashboards.chart;
import static io.pinrelay.e2e.client.Dashboards.stream;
import static io.pinrelay.e2e.client.Dashboards.widget;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse.MoveOptions;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.WebSocketRoute;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.BoundingBox;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class AppChartTest extends OnBrowser {
    private static final long MINUTE = 60_000;
    private static final String HOSTILE = "=<img src=x>\"";

    private Account account;
    private Api api;

    @Test
    void aNewChartShowsTheOpenMinuteAndFollowsItsDevice() {
        given("", large(1, stream(0, "V1")));
        List<WebSocketRoute> sockets = new ArrayList<>();
        page().routeWebSocket("**/dashws", socket -> {
            socket.connectToServer();
            sockets.add(socket);
        });
        openDashboard();
        assertThat(text("No readings in the last hour")).isVisible();
        shoot("chart-empty");

        Device device = account.device(0);
        device.write("vw·1·10", "vw·1·nan", "vw·1·30");
        expect("Chart of the last hour. V1: from 10 to 30, mean 20, latest 20.");
        button("1mo").click();
        expect("Chart of the last month. V1: from 10 to 30, mean 20, latest 20.");

        // No app is told of a reading that is older than the pin's value, so only loading afresh can bring it.
        backdate(0, "V1", readings().add(at(3 * 60, 80)));
        sockets.get(0).close();
        expect("V1: from 10 to 80, mean 40, latest 20.");

        button("Live").click();
        expect("Chart of the last moments. V1: from 10 to 30");
        device.write("vw·1·-5");
        expect("V1: from -5 to 30");
    }

    @Test
    void whatARuleWritesIsNoReading() {
        given("", large(1, stream(0, "V1")));
        api.post("/dashboards/1/rules", """
                type: 'EVENTOR', triggerPin: {pinType: 'VIRTUAL', pin: 2}, condition: {type: 'GT', value: 0},
                actions: [{type: 'SETPIN', pin: {pinType: 'VIRTUAL', pin: 1}, value: '99'}]""").ok();
        openDashboard();
        assertThat(text("No readings in the last hour")).isVisible();

        Device device = account.device(0);
        device.send(20, 2, "vw·2·1");
        device.expect(20, 888, "vw·1·99");
        device.write("vw·1·10", "vw·1·30");
        expect("V1: from 10 to 30, mean 20");
    }

    @Test
    void itHasBandsAndGapsAndIsZoomedReadAndDownloaded() throws IOException {
        given(
                "",
                large(1, stream(0, "V1").put("title", HOSTILE), stream(1, "V2").put("suffix", "%")));
        api.put("/dashboards/1/devices/1/pins/V2/name", "name: 'humidity'").ok();
        ArrayNode first = readings();
        ArrayNode second = readings();
        for (int age = 60; age > 0; age--) {
            if (age > 35 || age < 25) {
                long wave = Math.round(20 + 5 * Math.sin(age / 6.0));
                first.add(at(age, wave - 2)).add(at(age, wave)).add(at(age, wave + 2));
                second.add(at(age, 30 + age / 5));
            }
        }
        backdate(0, "V1", first);
        backdate(1, "V2", second);
        openDashboard();
        expect(HOSTILE + ": from 14 to 27");
        expect("humidity: from 30 % to 42 %");
        settle();
        assertThat(inkAt(0.5)).as("in the gap").isZero();
        assertThat(inkAt(0.8)).as("two lines and a band").isGreaterThan(20);
        checkAccessibility();
        shoot("chart");

        BoundingBox area = page().locator(".u-over").boundingBox();
        page().mouse().move(area.x + area.width * 0.45, area.y + 50);
        page().mouse().down();
        page().mouse().move(area.x + area.width * 0.55, area.y + 50, new MoveOptions().setSteps(5));
        page().mouse().up();
        expect("humidity: no readings.");
        assertThat(text("No readings in this time")).isVisible();
        button("Show all").click();
        plot().press("+");
        expect("humidity: from 30 % to 34 %");
        plot().press("ArrowLeft");
        // The half hour in view moves back by a quarter of itself.
        expect("humidity: from 31 % to 37 %");
        plot().press("0");
        expect("Chart of the last hour.");

        page().locator(".chart-key").last().click();
        button("Chart actions").click();
        List<String> csv = Files.readAllLines(
                page().waitForDownload(() -> button("Download CSV").click()).path());
        assertThat(csv)
                .hasSize(1 + 49)
                .startsWith("\uFEFFline,pin,time,count,mean,min,max")
                .endsWith("\"'=<img src=x>\"\"\",V1,%s,3,21,19,23"
                        .formatted(Instant.ofEpochMilli(ago(1)).toString().replace("Z", ".000Z")));
        button("Chart actions").click();
        button("Show as a table").click();
        assertThat(role(AriaRole.TABLE, HOSTILE).locator("tbody tr")).hasCount(49);
        checkAccessibility();
    }

    @Test
    void linesFollowTagsAndSelectorsAlsoForAGuestWhoPinches() {
        ObjectNode both = stream(100_000, "V1").put("title", "Both").put("functionType", "SUM");
        ObjectNode chosen = stream(200_000, "V1").put("title", "Chosen").put("graphType", "BAR");
        given(
                "tags: [{id: 100000, name: 'All', deviceIds: [0, 1]}]",
                large(1, both, chosen),
                widget("DEVICE_SELECTOR", 200_000, "y: 4, width: 8, deviceIds: [0, 1], value: 0"));
        backdate(0, "V1", readings().add(at(50, 1)).add(at(30, 2)));
        backdate(1, "V1", readings().add(at(50, 10)).add(at(30, 20)));
        openDashboard();
        expect("Both: from 11 to 22, mean 16.5, latest 22. Chosen: from 1 to 2");
        account.app().send(20, 2, "1·vu·200000·1");
        expect("Chosen: from 10 to 20");
        shoot("chart-bars");

        String token = api.put("/dashboards/1/sharing", "isShared: true")
                .ok()
                .get("token")
                .asText();
        BrowserWindow phone = browsers.phone(endpoint);
        Page guest = phone.page();
        guest.clock().setFixedTime(node.now().toEpochMilli());
        phone.open("/shared/" + account.credentials().email() + "/" + token);
        Locator plot = guest.locator(".chart-plot");
        expect(plot, "Both: from 11 to 22, mean 16.5, latest 22. Chosen: from 10 to 20");
        account.app().drain();
        account.device(1).write("vw·1·50");
        expect(plot, "Chosen: from 10 to 50");

        new Fingers(phone).pinchOpen(guest.locator(".u-over"));
        expect(plot, "Both: from 22 to 22");
        guest.getByText("Show all").tap();
        expect(plot, "Chart of the last hour.");
    }

    @Test
    void itsSettingsAddALineAndKeepWhatTheyDoNotKnow() {
        given("", large(1, stream(0, "V1").put("cubicSmoothingEnabled", true)));
        account.device(1).write("vw·7·3");
        openDashboard();
        button("Edit").click();
        page().locator(".handle").click();
        button("Settings").click();
        button("Add a line").click();
        button("Save").click();
        assertThat(text("Choose a pin.")).isVisible();
        field("Device").last().selectOption("1");
        field("Pin").last().selectOption("V7");
        field("Name").last().fill("Wind");
        field("Axis").last().selectOption("right");
        button("1y").click();
        field("Opens with").selectOption("ONE_YEAR");
        checkAccessibility();
        shoot("chart-settings");
        button("Save").click();

        expect("Chart of the last year. V1: no readings. Wind: from 3 to 3");
        JsonNode streams = api.get("/dashboards/1/widgets/1").ok().get("dataStreams");
        assertThat(streams.at("/0/cubicSmoothingEnabled").asBoolean()).isTrue();
        assertThat(streams.at("/1/axis").asText()).isEqualTo("right");
    }

    private void given(String fields, ObjectNode... widgets) {
        account = account(fields, widgets);
        api = Api.login(endpoint, account);
    }

    private static ObjectNode large(int id, ObjectNode... streams) {
        return chart(id, streams).setAll(Json.object("width: 8, height: 4, label: 'Climate'"));
    }

    /** The browser's clock stands at the node's. */
    private void openDashboard() {
        page().clock().setFixedTime(node.now().toEpochMilli());
        open(api, "/dashboards/1");
    }

    private Locator plot() {
        return page().locator(".chart-plot");
    }

    private void expect(String words) {
        expect(plot(), words);
    }

    /** That the chart's text alternative has these words. */
    private static void expect(Locator plot, String words) {
        assertThat(plot).hasAttribute("aria-label", Pattern.compile(words.replace(".", "\\.")));
    }

    /** How many coloured pixels, and so not the grid's, there are in a column of the plot. */
    private int inkAt(double share) {
        return (int) page().locator(".u-over").evaluate("""
                (area, share) => {
                  const canvas = area.parentElement.querySelector("canvas");
                  const x = Math.round(area.offsetLeft + share * area.clientWidth);
                  const { data } = canvas.getContext("2d").getImageData(x, area.offsetTop, 1, area.clientHeight);
                  return data.filter((alpha, at) => at % 4 === 3 && alpha > 30 && Math.abs(data[at - 3] - data[at - 1]) > 80).length;
                }""", share);
    }

    private long ago(int minutes) {
        return node.now().truncatedTo(ChronoUnit.MINUTES).toEpochMilli() - minutes * MINUTE;
    }

    private static ArrayNode readings() {
        return Json.object("").arrayNode();
    }

    private ArrayNode at(int minutesAgo, long value) {
        return readings().add(ago(minutesAgo)).add(value);
    }

    private void backdate(int device, String pin, ArrayNode readings) {
        api.post("/dashboards/1/devices/%d/pins/%s/readings".formatted(device, pin), readings)
                .ok();
    }
}
