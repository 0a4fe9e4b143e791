package io.pinrelay.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Device;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Prometheus gets from the nodes of a cluster. */
class MetricsTest extends WithAdmin {
    private static final Path PAGE = Path.of("../docs/metrics.md");

    @Test
    void promtoolAcceptsAScrapeAndTheManualListsAllOfIt() throws Exception {
        Account account = account();
        account.device(0).write("vw·1·5");
        String key =
                admin.post("/me/keys", "name: 'prometheus'").ok().get("key").asText();

        Api.Answer answer = new Api(home.endpoint(), key).get("//metrics");

        assertThat(answer.header("Content-Type")).startsWith("text/plain; version=0.0.4");
        assertThat(promtool(answer.text(), "check", "metrics")).isEmpty();
        assertThat(answer.text())
                .contains("jvm_memory_used_bytes", "jvm_gc_collection_seconds_sum", "process_cpu_seconds_total")
                .doesNotContain(email(account), account.token(0), "127.0.0.1");
        assertThat(namesIn(answer.text(), "TYPE (pinrelay_\\w+?)(?:_max)? "))
                .isNotEmpty()
                .isEqualTo(namesIn(Files.readString(PAGE), "`(pinrelay_\\w+)`"));
    }

    @Test
    void promtoolAcceptsTheManualsConfiguration(@TempDir Path folder) throws Exception {
        Matcher example = Pattern.compile("(?s)```yaml\n(.*?)```").matcher(Files.readString(PAGE));
        assertThat(example.find()).isTrue();
        Files.writeString(folder.resolve("pinrelay.key"), "a key");
        Files.createFile(folder.resolve("pinrelay.pem"));
        Path configuration = folder.resolve("prometheus.yml");
        Files.writeString(configuration, example.group(1).replace("/etc/prometheus", folder.toString()));

        assertThat(promtool("", "check", "config", configuration.toString())).contains("SUCCESS");
    }

    @Test
    void theFiguresFollowADeviceThatIsRedirectedAndThenTunnelled() {
        Account account = account();
        Api atHome = admin.at(home.endpoint());
        // Until the clients of earlier tests have left.
        await().until(() -> Scrape.of(atHome).get("pinrelay_connections") == 1
                && Scrape.of(admin).get("pinrelay_tunnels") == 0);
        Scrape homeBefore = Scrape.of(atHome);
        Scrape entryBefore = Scrape.of(admin);

        Device first = closing(other.endpoint().device());
        first.send(29, 1, account.token(0));
        first.untilClosed();
        Device device = closing(other.endpoint().device()).login(account.token(0));
        device.write("vw·1·1", "vw·1·2", "vw·1·3");

        Scrape entry = Scrape.of(admin);
        assertThat(entry.since(entryBefore, "pinrelay_redirects_total")).isOne();
        assertThat(entry.get("pinrelay_tunnels")).isOne();
        assertThat(entry.since(entryBefore, "pinrelay_lookups_total", "of=\"token\"", "source=\"postgres\""))
                .isOne();
        assertThat(entry.since(entryBefore, "pinrelay_lookups_total", "of=\"token\"", "source=\"local\""))
                .isPositive();
        assertThat(entry.get("pinrelay_cluster_members")).isEqualTo(2);
        Scrape during = Scrape.of(atHome);
        assertThat(during.get("pinrelay_connections", "kind=\"device\"")).isOne();
        assertThat(during.get("pinrelay_connections", "kind=\"app\"")).isOne();
        // A login, three writes and a ping came. The app heard of the device, and of its writes.
        assertThat(during.since(homeBefore, "pinrelay_messages_received_total")).isEqualTo(5);
        assertThat(during.since(homeBefore, "pinrelay_messages_sent_total")).isEqualTo(4);

        account.app().send(20, 2, "1-0·vw·2·" + "x".repeat(300));
        account.app().drain();
        assertThat(Scrape.of(atHome).since(homeBefore, "pinrelay_messages_dropped_total", "too_large"))
                .isOne();

        device.sendBytes(device.header(255, 1, 0));
        device.expectClosed();
        await().untilAsserted(() -> {
            Scrape after = Scrape.of(atHome);
            assertThat(after.get("pinrelay_connections", "kind=\"device\"")).isZero();
            assertThat(after.since(homeBefore, "pinrelay_connections_ended_total", "bad_frame"))
                    .isOne();
            assertThat(after.since(homeBefore, "pinrelay_flush_seconds_sum", "store=\"pins\""))
                    .isPositive();
            assertThat(after.since(homeBefore, "pinrelay_event_loop_lag_seconds_count"))
                    .isPositive();
        });
    }

    private static Set<String> namesIn(String text, String pattern) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(name -> name.group(1))
                .collect(Collectors.toSet());
    }

    /** Asserts that it succeeds, and gives what it prints. */
    private static String promtool(String input, String... arguments) throws Exception {
        Process promtool = new ProcessBuilder(Stream.concat(Stream.of("promtool"), Stream.of(arguments))
                        .toList())
                .redirectErrorStream(true)
                .start();
        try (var in = promtool.outputWriter(UTF_8)) {
            in.write(input);
        }
        String output = new String(promtool.getInputStream().readAllBytes(), UTF_8);
        assertThat(promtool.waitFor()).as(output).isZero();
        return output;
    }
}
