package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.widget;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.e2e.client.Script;
import io.pinrelay.e2e.client.Unpack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real curl, which follows no redirect, at either node of a cluster. */
class CurlTest extends OnSharedCluster {
    @TempDir
    Path folder;

    private Account account;

    @BeforeEach
    void register() {
        account = account(onPin("GAUGE", 1, "V1"), widget("RTC", 2, "tzName: 'UTC'"));
    }

    @Test
    void exchangesValuesAtEitherNodeAndCarriesOnAfterADrain() throws Exception {
        Device device = account.device(0);
        exchange(device, plain(home), "home");
        exchange(device, plain(other), "other");
        exchange(device, "https://127.0.0.1:" + other.endpoint().tlsPort(), "tls");

        drainHome();

        assertThat(curl(plain(home) + "/" + account.token(0) + "/get/V1")).isEqualTo("[\"tls\"]");
        device = closing(other.endpoint().device().login(account.token(0)));
        exchange(device, plain(home), "drained");
        exchange(device, plain(other), "moved");
    }

    @Test
    void everyCallAndItsAnswerTravel() throws IOException {
        Script there = new Script(other.endpoint(), account.token(0));
        long minute = home.now().truncatedTo(ChronoUnit.MINUTES).toEpochMilli() - 60_000;

        there.cloud("POST", "batch/update?pin=v1", "[[%d,1]]".formatted(minute)).ok();
        there.legacy("PUT", "extra/pin/V1", "[{\"timestamp\":%d,\"value\":3}]".formatted(minute))
                .ok();
        there.cloud("update/property?pin=v1&min=1").ok();
        there.legacy("update/V1?label=Hi").ok();
        there.cloud("logEvent?code=door").ok();
        there.legacy("POST", "notify", "{\"body\":\"hi\"}").fails(400, "No notification widget.");
        there.legacy("POST", "email", "{\"to\":\"a\",\"subj\":\"b\"}").fails(400, "No email widget.");

        assertThat(there.cloud("getAll").ok()).isEqualTo("{\"v1\":3}");
        assertThat(there.legacy("project").ok()).contains("\"label\":\"Hi\"", "\"min\":1.0");
        assertThat(there.legacy("rtc").ok()).isEqualTo("[" + home.now().getEpochSecond() + "]");
        assertThat(there.legacy("isAppConnected").ok()).isEqualTo("true");
        assertThat(there.legacy("isHardwareConnected").ok()).isEqualTo("false");
        assertThat(Unpack.gzip(there.legacy("data/V1"))).containsExactly("2.0," + minute + ",0");
        String link = Unpack.link(new Script(endpoint, there.token()).cloud("data/get"));
        assertThat(Unpack.zip(there.send("GET", link, null))).endsWith("V1," + minute + ",2.0");
    }

    @Test
    void aRevokedTokenIsInvalidAtOnceWhereItIsCached() {
        Script there = new Script(other.endpoint(), account.token(0));
        there.legacy("get/V1").ok();

        account.app().ask(9, "1·0");

        there.legacy("get/V1").fails(400, "Invalid token.");
    }

    @Test
    void aQueryAsPeopleTypeIt() throws Exception {
        Device device = account.device(0);
        String update = plain(home) + "/external/api/update?token=" + account.token(0) + "&v1=";
        // In a file, the text does not pass through the encoding of a command line.
        Path unescaped = Files.writeString(folder.resolve("curlrc"), "url = " + update + "21°C");

        curl("--config", unescaped.toString());
        device.expect(20, 111, "vw·1·21°C");

        assertThat(curl(update + "50%"))
                .contains("A percent sign is written %25.")
                .doesNotContain(account.token(0));
    }

    private void exchange(Device device, String root, String value) throws Exception {
        String legacy = root + "/" + account.token(0);
        String cloud = root + "/external/api/%s?token=" + account.token(0);

        device.write("vw·1·" + value);
        assertThat(curl(legacy + "/get/V1", cloud.formatted("get") + "&v1")).isEqualTo("[\"" + value + "\"]" + value);

        assertThat(curl(legacy + "/update/V2?value=" + value, cloud.formatted("update") + "&v3=" + value))
                .isEmpty();
        assertThat(curl("-X", "PUT", "-H", "Content-Type: application/json", "-d", "[1,2]", legacy + "/update/V4"))
                .isEmpty();
        assertThat(device.drain()).map(Frame::text).containsExactly("vw·2·" + value, "vw·3·" + value, "vw·4·1·2");
    }

    private static String plain(TestNode node) {
        return new Script(node.endpoint(), "").root();
    }

    private static String curl(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("curl", "-q", "-sSk", "--noproxy", "*", "--max-time", "30"));
        command.addAll(List.of(arguments));
        Process curl = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(curl.getInputStream().readAllBytes(), UTF_8);
        assertThat(curl.waitFor()).as(output).isZero();
        return output;
    }
}
