package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.onPin;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.e2e.client.Json;
import io.pinrelay.e2e.client.Script;
import io.pinrelay.e2e.client.Script.Answer;
import io.pinrelay.e2e.client.Unpack;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The HTTP device API of today's Blynk cloud. */
class CloudHttpTest extends OnSharedNode {
    private static final long MINUTE = 60_000;

    private Account account;
    private Script script;

    @BeforeEach
    void register() {
        account = account(onPin("BUTTON", 1, "V9"));
        script = new Script(endpoint, account.token(0));
    }

    @Test
    void oneValueIsBareAndSeveralAreTyped() {
        account.device(0)
                .write("vw·0·1", "vw·1· 21.50", "vw·2·007", "vw·3·<b>", "vw·4·12.0·east", "dw·0·1", "vw·5·nan");

        assertThat(script.cloud("get?v0").ok()).isEqualTo("1");
        assertThat(script.cloud("get/?pin=V3&_=1").ok()).isEqualTo("<b>");
        assertThat(script.cloud("get?v3").header("Content-Type")).startsWith("text/plain");
        assertThat(script.cloud("get?v4").ok()).isEqualTo("[12.0,\"east\"]");
        assertThat(script.cloud("get?v7").ok()).isEmpty();
        assertThat(script.cloud("get?V1&v7&v2").ok()).isEqualTo("{\"V1\":21.50,\"v2\":\"007\"}");
        assertThat(script.cloud("getAll").ok()).isEqualTo("""
                {"v0":1,"v1":21.50,"v2":"007","v3":"<b>","v4":[12.0,"east"],"v5":"nan","d0":1}""");
    }

    @Test
    void eachFormOfAWriteReachesTheDevice() {
        assertThat(script.cloud("isHardwareConnected").ok()).isEqualTo("false");
        Device device = account.device(0);
        assertThat(script.cloud("isHardwareConnected").ok()).isEqualTo("true");

        assertThat(script.cloud("update?v1=100").ok()).isEmpty();
        script.cloud("update/?pin=V2&value=a&value=b").ok();
        script.cloud("batch/update?V5=13.4&V5=52.5&v3=x").ok();

        assertThat(device.drain()).map(Frame::text).containsExactly("vw·1·100", "vw·2·a·b", "vw·5·13.4·52.5", "vw·3·x");
    }

    @Test
    void aDatastreamIdIsThePinOfThatName() {
        script.cloud("update?dataStreamId=20&value=1").failsInJson(400, "No such pin.");
        account.app().ok(43, "1·" + Json.object("id: 0, boardType: 'ESP32', pinNames: {V6: '20'}"));

        script.cloud("update?dataStreamId=20&value=1").ok();

        assertThat(script.cloud("getAll").ok()).isEqualTo("{\"v6\":1}");
        assertThat(script.cloud("get?dataStreamId=20").ok()).isEqualTo("1");
    }

    @Test
    void propertiesAndEvents() {
        script.cloud("update/property?pin=V9&color=%23D3435C").ok();
        account.app().expect(19, 111, "1-0·9·color·#D3435C");
        script.cloud("update/property?pin=V9&label=x&shape=round").failsInJson(400, "No such property.");

        script.cloud("logEvent?code=door&description=It+is+open").ok();

        JsonNode event = account.app().json(50, "1·0").at("/events/0");
        assertThat(event.get("code").asText() + ": " + event.get("description").asText())
                .isEqualTo("door: It is open");
    }

    @Test
    void aBadRequestChangesNothing() {
        new Script(endpoint, "A".repeat(32)).cloud("getAll").failsInJson(400, "Invalid token.");
        new Script(endpoint, "").cloud("getAll").failsInJson(400, "No token provided.");
        for (String action : List.of("get", "get?x1", "update?pin=1&value=1", "batch/update?v1=1&v256=1")) {
            script.cloud(action).failsInJson(400, "Wrong pin format.");
        }
        script.cloud("update?pin=v1").failsInJson(400, "No value provided.");
        script.cloud("update?dataStreamId=v1&value=1").failsInJson(400, "Wrong dataStreamId format.");
        script.cloud("batch/update?v1=1&dataStreamId=7&value=1").failsInJson(400, "No such pin.");
        script.cloud("logEvent").failsInJson(400, "Event code is not provided.");
        script.cloud("data/get?period=YEAR").failsInJson(400, "Request with incorrect parameters");
        script.cloud("data/get?tzName=Mars").failsInJson(400, "Request with incorrect parameters");
        script.cloud("device/meta?metaFieldId=1").fails(404, "");

        assertThat(script.cloud("getAll").ok()).isEqualTo("{}");
    }

    @Test
    void aBatchOfReadingsIsTakenWholeOrNotAtAll() {
        long now = node.now().toEpochMilli();

        post("v1", "[[%d,1],[%d,2]]".formatted(now, now + 61 * MINUTE))
                .failsInJson(400, "A reading is dated more than an hour ahead.");
        post("v1", "[[%d,1],[%d,2]]".formatted(now, now / 1_000))
                .failsInJson(400, "A reading is over 31 days old; times are milliseconds since 1970.");
        post("v1", "[[%d,1],[2]]".formatted(now)).failsInJson(400, "Readings are a list of [time, value].");
        post("v1", readings(now, 10_001))
                .failsInJson(400, "Too much data in batch. Maximum batch size is 10000 points.");

        script.cloud("data/get").failsInJson(500, "No data");
    }

    @Test
    void aPastReadingReplacesNeitherALaterValueNorACommand() {
        long now = node.now().toEpochMilli();
        String two = "[[%d,2],[%d,1]]".formatted(now - MINUTE, now - 2 * MINUTE);
        account.device(0).write("vw·2·live");
        account.app().drain();

        Stream.of("v1", "v2", "v9").forEach(pin -> post(pin, two).ok());

        assertThat(script.cloud("getAll").ok()).isEqualTo("{\"v1\":2,\"v2\":\"live\"}");
        assertThat(account.app().drain()).containsExactly(Frame.of(20, 111, "1-0·vw·1·2"));
    }

    @Test
    void historyComesInTheFormAskedFor() throws IOException {
        long hour = node.now().truncatedTo(ChronoUnit.HOURS).toEpochMilli() - 120 * MINUTE;
        post("v1", "[[%d,1],[%d,2],[%d,6]]".formatted(hour, hour + 1, hour + MINUTE))
                .ok();
        post("v2", "[[%d,true]]".formatted(hour)).ok();
        String inTokyo = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss")
                .format(Instant.ofEpochMilli(hour).atZone(ZoneId.of("Asia/Tokyo")));

        assertThat(download("data/get"))
                .containsExactly(
                        "data_stream_name,ts,value",
                        "V1," + hour + ",1.5",
                        "V1," + (hour + MINUTE) + ",6.0",
                        "V2," + hour + ",1.0");
        assertThat(download(
                        "data/get?pin=v1&granularityType=HOURLY&sourceType=SUM&format=ISO_SIMPLE&tzName=Asia/Tokyo"))
                .containsExactly("data_stream_name,ts,value", "V1," + inTokyo + ",9.0");
        JsonNode json = Json.parse(
                script.cloud("data/get?pin=v1&sourceType=MAX&output=JSON").ok());
        assertThat(json.get("data").findValuesAsText("value")).containsExactly("2.0", "6.0");
        assertThat(json.get("rows").asInt()).isEqualTo(2);
        script.cloud("data/get?period=HOUR").failsInJson(500, "No data");
    }

    @Test
    void aLongHistoryComesWhole() throws IOException {
        long last = node.now().truncatedTo(ChronoUnit.MINUTES).toEpochMilli();
        post("v1", readings(last, 4_500)).ok();

        assertThat(download("data/get?pin=v1").subList(1, 4_501))
                .isEqualTo(IntStream.range(0, 4_500)
                        .mapToObj(i -> "V1," + (last - (4_499 - i) * MINUTE) + "," + (4_499.0 - i))
                        .toList());
    }

    @Test
    void aLinkHidesTheTokenAndEndsWithItOrAfterAnHour() {
        script.cloud("update?v1=1").ok();
        account.app().drain();
        String link = Unpack.link(script.cloud("data/get"));
        String dead = "The link has expired, or is not valid.";
        assertThat(link).doesNotContain(script.token());

        String otherText = Unpack.link(script.cloud("data/get?pin=v1")).replaceFirst("[^/]+$", "");
        script.send("GET", otherText + link.replaceFirst(".*/", ""), null).failsInJson(403, dead);
        script.send("GET", "/external/api/data/file/e30/x.zip", null).failsInJson(403, dead);
        node.pass(Duration.ofMinutes(59));
        script.send("GET", link, null).ok();
        node.pass(Duration.ofMinutes(2));
        script.send("GET", link, null).failsInJson(403, dead);

        String fresh = Unpack.link(script.cloud("data/get"));
        account.anotherApp().ask(9, "1·0");
        script.send("GET", fresh, null).failsInJson(403, dead);
    }

    /** One for each minute back from this time, with its distance as the value. */
    static String readings(long last, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "[" + (last - i * MINUTE) + "," + i + "]")
                .collect(joining(",", "[", "]"));
    }

    private Answer post(String pin, String readings) {
        return script.cloud("POST", "batch/update?pin=" + pin, readings);
    }

    private List<String> download(String action) throws IOException {
        return Unpack.zip(script.send("GET", Unpack.link(script.cloud(action)), null));
    }
}
