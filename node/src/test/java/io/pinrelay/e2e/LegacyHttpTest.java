package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.onPins;
import static io.pinrelay.e2e.client.Dashboards.widget;
import static io.pinrelay.e2e.client.Rules.eventor;
import static io.pinrelay.e2e.client.Rules.set;
import static io.pinrelay.e2e.client.Rules.when;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.e2e.client.Json;
import io.pinrelay.e2e.client.Script;
import io.pinrelay.e2e.client.Script.Answer;
import io.pinrelay.e2e.client.Unpack;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The legacy server's HTTP API, beyond its recorded conversations. */
class LegacyHttpTest extends OnSharedNode {
    private Account account;
    private Script script;

    @Test
    void aValueWrittenWhileTheDashboardIsStoppedReadsBackFresh() {
        given(onPin("GAUGE", 1, "V1"));
        Device device = account.device(0);
        device.write("vw·1·1");
        account.app().drain();
        account.app().ok(8, "1");

        device.write("vw·1·2");
        assertThat(script.legacy("get/V1").ok()).isEqualTo("[\"2\"]");
        assertThat(script.cloud("get?v1").ok()).isEqualTo("2");

        script.legacy("update/V1?value=3").ok();
        device.expect(20, 111, "vw·1·3");
        account.app().expectNothing();
        assertThat(script.legacy("get/V1").ok()).isEqualTo("[\"3\"]");
        assertThat(script.cloud("get?v1").ok()).isEqualTo("3");
    }

    @Test
    void valuesKeepTheirText() {
        given();
        Device device = account.device(0);

        script.legacy("update/v1?value=a+b%20c&value=%C2%B0;%26&value=").ok();
        device.expect(20, 111, "vw·1·a b c·°;&·");
        script.legacy("PUT", "pin/A2", "[21.50, 7, true, \"\\\"\"]").ok();
        device.expect(20, 111, "aw·2·21.50·7·1·\"");

        assertThat(script.legacy("get/a2").ok()).isEqualTo("[\"21.50\",\"7\",\"1\",\"\\\"\"]");
    }

    @Test
    void aDimmedPinGoesOutAsAnalog() {
        given(onPin("SLIDER", 1, "D5", "pwmMode: true"));
        Device device = account.device(0);
        device.drain();

        script.legacy("update/D5?value=200").ok();

        device.expect(20, 111, "aw·5·200");
        assertThat(script.legacy("get/D5").ok()).isEqualTo("[\"200\"]");
    }

    @Test
    void aReadGivesWhatTheWidgetShows() {
        given(
                onPin("TERMINAL", 1, "V1"),
                onPins("TWO_AXIS_JOYSTICK", 2, List.of("V3", "V2"), "split: true"),
                onPin("TABLE", 3, "V4"));
        assertThat(script.legacy("get/V2").ok()).isEqualTo("[]");

        account.device(0).write("vw·1·one", "vw·1·two", "vw·2·20", "vw·4·add·1·a·b");

        assertThat(script.legacy("get/V1").ok()).isEqualTo("[\"one\",\"two\"]");
        assertThat(script.legacy("get/V2").ok()).isEqualTo("[\"\",\"20\"]");
        assertThat(script.legacy("get/V4").ok()).isEqualTo("[\"add\",\"1\",\"a\",\"b\"]");
    }

    @Test
    void aWriteSetsOffRules() {
        given(eventor(when(1, "type: 'GT', value: 30", set(2, "on"))));
        Device device = account.device(0);

        script.legacy("update/V1?value=31").ok();

        assertThat(device.drain()).containsExactly(Frame.of(20, 111, "vw·1·31"), Frame.of(20, 888, "vw·2·on"));
        assertThat(account.app().drain())
                .containsExactly(Frame.of(20, 888, "1-0·vw·2·on"), Frame.of(20, 111, "1-0·vw·1·31"));
    }

    @Test
    void aPropertyNeedsAWidgetThatHasIt() {
        given(onPin("MENU", 1, "V1"));

        script.legacy("update/V1?labels=a&labels=b").ok();
        account.app().expect(19, 111, "1-0·1·labels·a·b");

        script.legacy("update/V2?label=x").fails(400, "No widget for SetWidgetProperty command.");
        script.legacy("update/V1?label=x&color=red").fails(400, "Error setting widget property.");
        script.legacy("update/V1?onLabel=x").fails(400, "Error setting widget property.");
        account.app().ok(8, "1");
        script.legacy("update/V1?label=x").fails(400, "Project is not active.");
    }

    @Test
    void theProjectShowsValuesAndNoSecrets() {
        given(
                onPin("GAUGE", 1, "V1"),
                onPin(
                        "WEBHOOK",
                        2,
                        "V9",
                        "url: 'https://example.com/secret', headers: [{name: 'Key', value: 'secret'}]"),
                widget("NOTIFICATION", 3, "androidTokens: {phone: 'secret'}"));
        String shareToken = account.app().ask(30, "1").text();
        account.device(0).write("vw·1·5");

        String project = script.legacy("project").ok();

        assertThat(project).doesNotContain("secret", account.token(0), account.token(1), shareToken, "127.0.0.1");
        assertThat(Json.parse(project).at("/widgets/0/value").asText()).isEqualTo("5");
        assertThat(Json.parse(project).get("devices").findValuesAsText("status"))
                .containsExactly("ONLINE", "OFFLINE");
    }

    @Test
    void theClockAndTheApp() {
        given(widget("RTC", 1, "tzName: 'Asia/Tokyo'"));
        assertThat(script.legacy("rtc").ok()).isEqualTo("[" + (node.now().getEpochSecond() + 32_400) + "]");
        assertThat(script.legacy("isAppConnected").ok()).isEqualTo("true");

        account.app().ok(35, "1·1");
        account.app().ok(8, "1");

        script.legacy("rtc").fails(400, "Requested rtc not exists in app.");
        assertThat(script.legacy("isAppConnected").ok()).isEqualTo("false");
    }

    @Test
    void pastPointsEnterHistoryAndTheFirstBecomesTheValue() throws IOException {
        given();
        script.legacy("data/V1").fails(400, "No data.");
        long minute = node.now().truncatedTo(ChronoUnit.MINUTES).toEpochMilli() - 600_000;

        String points =
                "[{\"timestamp\":%d,\"value\":\"1\"},{\"timestamp\":%d,\"value\":\"2\"},{\"timestamp\":%d,\"value\":7}]";
        script.legacy("PUT", "extra/pin/V1", points.formatted(minute, minute + 5, minute + 60_000))
                .ok();

        assertThat(script.legacy("get/V1").ok()).isEqualTo("[\"1\"]");
        Answer download = script.legacy("data/V1");
        assertThat(Unpack.gzip(download)).containsExactly("1.5," + minute + ",0", "7.0," + (minute + 60_000) + ",0");
        assertThat(download.header("Content-Type")).isEqualTo("application/x-gzip");
        script.legacy("PUT", "extra/pin/V1", "[]").fails(400, "No pin for update provided.");
    }

    @Test
    void whatCannotBeSentSaysWhy() {
        given(widget("NOTIFICATION", 1, ""));
        String mail = "{\"to\":\"a@example.com\",\"subj\":\"s\",\"title\":\"t\"}";

        script.legacy("POST", "notify", "{}").fails(400, "Body is empty or larger than 255 chars.");
        script.legacy("POST", "notify", "{\"body\":\"hi\"}").fails(400, "Notification widget not initialized.");
        script.legacy("POST", "email", mail).fails(400, "No email widget.");
        script.legacy("POST", "email", "{\"subj\":\"s\"}")
                .fails(400, "Email body is wrong. Missing or empty fields 'to', 'subj'.");
        account.app().ok(8, "1");
        script.legacy("POST", "notify", "{\"body\":\"hi\"}").fails(400, "Project is not active.");
        script.legacy("POST", "email", mail).fails(400, "Project is not active.");
    }

    @Test
    void aBadRequestChangesNothing() {
        given();
        String path = "/" + script.token() + "/update/V1";

        script.send("PUT", path, "text/plain", BodyPublishers.ofString("[1]"))
                .fails(400, "Unexpected content type. Expecting application/json.");
        script.send("PUT", path, "[1").fails(400, "Error parsing body param. [1");
        script.send("PUT", path, "{}").fails(400, "Error parsing body param. {}");
        script.send("PUT", path, "").fails(400, "Error parsing body param. ");
        script.send("PUT", path, "[null]").fails(400, "A value is text, a number, a boolean or a list of those.");
        script.send("PUT", path, "[\"" + "x".repeat(65_531) + "\"]").fails(400, "The value is too long.");
        byte[] large = new byte[512 * 1024 + 1];
        script.send("PUT", path, "application/json", BodyPublishers.ofByteArray(large))
                .fails(413, "The body is larger than 512 KiB.");
        script.send(
                        "PUT",
                        path,
                        "application/json",
                        BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(large)))
                .fails(413, "The body is larger than 512 KiB.");
        script.legacy("get/V256").fails(400, "Wrong pin format.");
        script.legacy("pin/V1").fails(404, "");
        script.legacy("HEAD", "update/V1?value=1", null).fails(404, "");
        new Script(endpoint, "mistyped").legacy("PUT", "update/V1", "[1]").fails(400, "Invalid token.");

        script.legacy("get/V1").fails(400, "Requested pin doesn't exist in the app.");
        script.send("PUT", path, "application/json; charset=UTF-8", BodyPublishers.ofString("\uFEFF[1]\r\n"))
                .ok();
    }

    @Test
    void anyPageMayCallIt() {
        given();

        Answer preflight = script.legacy("OPTIONS", "update/V1", null);

        assertThat(preflight.status()).isEqualTo(204);
        assertThat(preflight.header("Access-Control-Allow-Methods")).contains("PUT");
        assertThat(preflight.header("Access-Control-Allow-Headers")).contains("Content-Type");
        assertThat(List.of(preflight, script.legacy("get/V1"), script.cloud("getAll")))
                .allMatch(answer -> answer.header("Access-Control-Allow-Origin").equals("*"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/",
                "/healthz",
                "/readyz",
                "/metrics",
                "/api/project",
                "/api/v1/openapi.json",
                "/assets/data/chart.js",
                "/0123456789abcdef0123456789abcdef.js"
            })
    void otherPathsPassOn(String path) {
        assertThat(new Script(endpoint, "").send("GET", path, null).header("Access-Control-Allow-Origin"))
                .isEmpty();
    }

    private void given(ObjectNode... widgets) {
        account = account(widgets);
        script = new Script(endpoint, account.token(0));
    }
}
