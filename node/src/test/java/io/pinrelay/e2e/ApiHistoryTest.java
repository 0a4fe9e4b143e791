package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.onPin;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Json;
import io.pinrelay.e2e.client.Tab;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** History, as JSON and as CSV, and the export. */
class ApiHistoryTest extends ThroughOtherNode {
    private static final String V1 = DEVICE + "/pins/V1";
    private static final String HEADER = "dashboard_id,dashboard,device_id,device,pin,time,count,mean,min,max,last";
    private static final long MINUTE = 60_000;

    @Test
    void theOpenIntervalIsIncludedAtEveryStep() {
        given();
        assertThat(api.get(V1 + "/history").text()).isEqualTo("[]\n");
        account.device(0).write("vw·1·10", "vw·1·-2.5", "vw·1·text", "vw·1·4.5");
        long now = home.now().toEpochMilli();

        Map.of("minute", ChronoUnit.MINUTES, "hour", ChronoUnit.HOURS, "day", ChronoUnit.DAYS)
                .forEach((step, unit) -> assertThat(
                                api.get(V1 + "/history?step=%s&from=%d&to=%d".formatted(step, now, now + 1))
                                        .ok())
                        .containsExactly(Json.object("time: %d, count: 3, mean: 4.0, min: -2.5, max: 10.0, last: 4.5"
                                .formatted(home.now().truncatedTo(unit).toEpochMilli()))));
        assertThat(api.get(V1 + "/history?to=" + thisMinute()).ok()).isEmpty();
        api.get(V1 + "/history?step=week").refused(400);
        api.get(V1 + "/history?from=2&to=1").refused(400);
        api.get(DASHBOARD + "/devices/9/pins/V1/history").refused(404);
    }

    @Test
    void aLongHistoryComesWholeAndInOrder() {
        given();
        int count = 6_100;
        backdate(V1, count);

        JsonNode json = api.get(V1 + "/history").ok();
        List<String> csv = api.get(V1 + "/history.csv").text().lines().toList();
        assertThat(json).hasSize(count);
        assertThat(csv).hasSize(count + 1).startsWith(HEADER);
        for (int i = 0; i < count; i++) {
            long time = thisMinute() - (count - i) * MINUTE;
            assertThat(json.get(i).get("time").asLong()).isEqualTo(time);
            assertThat(csv.get(i + 1)).contains(",V1," + Instant.ofEpochMilli(time) + ",1," + (count - i) + ".0,");
        }
        assertThat(api.get(V1 + "/history?from=" + (thisMinute() - 3 * MINUTE) + "&to=" + (thisMinute() - MINUTE))
                        .ok())
                .extracting(interval -> interval.get("last").asInt())
                .containsExactly(3, 2);
    }

    @Test
    void aCsvHasEveryPinAndItsNamesStayText() {
        given();
        api.patch(DASHBOARD, "name: '=1+1'").ok();
        api.put(DEVICE, Json.object("").put("name", "Küche, \"oben\"\n@home")).ok();
        account.device(0).write("vw·1·-5", "aw·0·7", "vw·2·=cmd()");
        app.drain();
        account.device(1).write("vw·3·1");
        String time = "," + Instant.ofEpochMilli(thisMinute()) + ",1,";

        Api.Answer csv = api.get(DASHBOARD + "/history.csv");
        assertThat(csv.header("Content-Type")).isEqualTo("text/csv; charset=utf-8");
        assertThat(csv.header("Content-Disposition")).isEqualTo("attachment; filename=\"history-1.csv\"");
        assertThat(csv.text().lines())
                .containsExactly(
                        HEADER,
                        "1,\"'=1+1\",0,\"Küche, \"\"oben\"\" @home\",V1" + time + "-5.0,-5.0,-5.0,-5.0",
                        "1,\"'=1+1\",0,\"Küche, \"\"oben\"\" @home\",A0" + time + "7.0,7.0,7.0,7.0",
                        "1,\"'=1+1\",1,\"Dev1\",V3" + time + "1.0,1.0,1.0,1.0");
        assertThat(api.get(DEVICE + "/history.csv").text().lines()).hasSize(3);
        api.get("/dashboards/9/history.csv").refused(404);
    }

    @Test
    void aDownloadWaitsForItsReaderAndEndsWithIt() throws IOException {
        given();
        // The name is in every line, which makes 20 MB: more than the sockets between us can hold.
        api.patch(DASHBOARD, "name: '" + "x".repeat(2_000) + "'").ok();
        backdate(V1, 10_000);
        String small = DASHBOARD + "/devices/1/history.csv";
        List<Socket> stalled = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            stalled.add(beginDownload(V1 + "/history.csv"));
        }
        assertThat(new Tab(api)
                        .download(V1 + "/history.csv", BodyHandlers.ofLines())
                        .body()
                        .count())
                .isEqualTo(10_001);
        // The three that began before it are still waiting.
        stalled.add(beginDownload(V1 + "/history.csv"));
        assertThat(api.get(small).refused(429)).contains("4 downloads");

        for (Socket reader : stalled) {
            reader.close();
        }
        await().until(() -> api.get(small).status() == 200);
    }

    @Test
    void erasingTakesOnlyWhatItNames() {
        given();
        backdate(V1, 2);
        backdate(DEVICE + "/pins/V2", 2);
        backdate(DASHBOARD + "/devices/1/pins/V1", 2);
        account.app().drain();
        account.device(0).write("vw·1·5");

        api.delete(V1 + "/history").ok();
        assertThat(api.get(V1 + "/history").ok()).isEmpty();
        assertThat(api.get(DEVICE + "/pins/V2/history").ok()).hasSize(2);
        assertHas(api.get(V1).ok(), "value: '5'");

        api.delete(DEVICE + "/history").ok();
        assertThat(api.get(DASHBOARD + "/history.csv").text().lines().skip(1))
                .hasSize(2)
                .allMatch(line -> line.contains("\"Dev1\",V1"));
    }

    @Test
    void theExportHasAllThatIsStored() throws IOException {
        given(onPin("TERMINAL", 1, "V2"));
        api.post("/dashboards", "name: 'Empty'").ok();
        Device device = account.device(0);
        backdate(V1, 3_000);
        device.write("vw·1·5", "vw·2·one", "vw·2·two", "vw·3·a·b");

        Map<String, String> files = new Tab(api).unzip("/export");
        assertThat(files).hasSize(3 + 2 * 5).containsKeys("notifications/log.json", "dashboards/2/dashboard.json");
        assertHas(
                Json.parse(files.get("account.json")),
                "email: '" + account.credentials().email() + "'");
        assertThat(Json.parse(files.get("dashboards/1/dashboard.json")))
                .isEqualTo(api.get(DASHBOARD).ok());
        assertThat(Json.parse(files.get("dashboards/1/values.json")))
                .containsExactly(
                        Json.object("deviceId: 0, pin: 'V1', values: ['5']"),
                        Json.object("deviceId: 0, pin: 'V2', values: ['two'], kept: [['one'], ['two']]"),
                        Json.object("deviceId: 0, pin: 'V3', values: ['a', 'b']"));
        for (String step : List.of("minutes", "hours", "days")) {
            assertThat(files.get("dashboards/1/" + step + ".csv")
                            .lines()
                            .skip(1)
                            .mapToInt(line -> Integer.parseInt(line.split(",", -1)[6]))
                            .sum())
                    .as("readings in the %s", step)
                    .isEqualTo(3_001);
        }
    }

    /** One reading in each of the last minutes, whose value is its age. */
    private void backdate(String pin, int minutes) {
        ArrayNode readings = Json.object("").arrayNode();
        IntStream.rangeClosed(1, minutes)
                .forEach(age ->
                        readings.addArray().add(thisMinute() - age * MINUTE).add(age));
        api.post(pin + "/readings", readings).ok();
    }

    private Socket beginDownload(String path) throws IOException {
        Socket socket = closing(new Socket());
        socket.setReceiveBufferSize(4_096);
        other.endpoint().connect(socket, other.endpoint().plainPort());
        String request = "GET /api/v1%s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n\r\n";
        socket.getOutputStream().write(request.formatted(path, api.token()).getBytes(UTF_8));
        assertThat(socket.getInputStream().readNBytes(12)).asString(UTF_8).isEqualTo("HTTP/1.1 200");
        return socket;
    }

    private long thisMinute() {
        return home.now().truncatedTo(ChronoUnit.MINUTES).toEpochMilli();
    }
}
