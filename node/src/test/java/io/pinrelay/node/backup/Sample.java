package io.pinrelay.node.backup;

import static io.pinrelay.e2e.client.Dashboards.chart;
import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.stream;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.e2e.client.Graph.Point;
import io.pinrelay.node.storage.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/**
 * An account's life, as users would notice its loss. Every kept fixture holds it, so what {@link #check} expects may
 * never change. The fields are what differs each time, and lie beside a fixture as JSON.
 */
record Sample(String token, String revokedToken, String fingerprint) {
    static final Credentials OWNER = Credentials.of("owner@example.com", "a sample password");

    /** A time at which the sample's hour and day are over. */
    static final Instant LATER = Site.START.plus(Duration.ofHours(13));

    private static final String NAME = "Gewächshaus\t\\N \"1\"\n☀";
    private static final byte[] BINARY_WRITE = {'v', 'w', 0, '2', '1', 0, (byte) 0xFF, 0, '\\', '\n'};

    /** Writes a fixture, FILE and FILE.json, with this release. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createTempDirectory("pinrelay-sample");
        try (EmbeddedPostgres postgres = EmbeddedPostgres.join(folder.resolve("postgres"))) {
            String url = "postgres://pinrelay:" + postgres.url().password() + "@" + postgres.url();
            Sample sample;
            try (Site site = new Site(folder.resolve("sample"), Site.START, Map.of("PINRELAY_DATABASE_URL", url))) {
                sample = plant(site);
            }
            Site.backUp(postgres.url(), Path.of(arguments[0]));
            Files.writeString(Path.of(arguments[0] + ".json"), Archive.JSON.writeValueAsString(sample) + "\n");
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    /** Postgres has all of it once the node has stopped. */
    static Sample plant(Site site) {
        try (var app = site.endpoint().app()) {
            app.ok(1, OWNER.registration());
        }
        try (Account account = Account.login(site.endpoint(), OWNER)) {
            account.with(dashboard(
                                    "tags: [{id: 100000, name: 'Both', deviceIds: [0, 1]}]",
                                    onPin("BUTTON", 1, "V1"),
                                    onPin("GAUGE", 2, "V2"),
                                    chart(3, stream(0, "V2")),
                                    chart(4, stream(0, "V3")))
                            .put("name", NAME))
                    .withInactive(dashboard("id: 2, name: 'Spare'"));
            account.app().ask(9, "1·1");
            account.app().request(20, "1-0·vw·1·1", 7);
            Device device = account.device(0);
            device.ok(19, "2·label·Soil");
            device.send(Frame.of(20, 2, BINARY_WRITE));
            device.write("vw·2·0.1", "vw·2·0.2", "vw·20·Grüße ☀");
            device.hangUp();
            account.app().hangUp();
            awaitPacking(site);
            account.device(0).write("vw·3·-40");
            return new Sample(account.token(0), account.token(1), site.node.fingerprint());
        }
    }

    /** The node's clock must show {@link #LATER}. */
    void check(Site site) {
        assertThat(site.node.fingerprint()).isEqualTo(fingerprint);
        assertThat(site.node.generatedPassword()).isNull();
        try (Account account = Account.login(site.endpoint(), OWNER);
                Device device = site.endpoint().device()) {
            JsonNode dashboard = account.app().load("1");
            assertThat(dashboard.get("name").asText()).isEqualTo(NAME);
            assertThat(dashboard.at("/tags/0/name").asText()).isEqualTo("Both");
            assertThat(dashboard.get("widgets").findValuesAsText("type"))
                    .containsExactly("BUTTON", "GAUGE", "ENHANCED_GRAPH", "ENHANCED_GRAPH");
            assertThat(dashboard.at("/widgets/1/label").asText()).isEqualTo("Soil");
            assertThat(account.app().load("2").get("name").asText()).isEqualTo("Spare");
            expectMean(account, "DAY", "2027-01-01T12:00:00Z");
            expectMean(account, "N_DAY", "2027-01-01T12:00:00Z");
            expectMean(account, "ONE_YEAR", "2027-01-01T00:00:00Z");
            assertThat(account.app().graph("1·4·DAY").values(0)).containsExactly(-40.0);

            device.request(29, revokedToken, 9);
            device.ok(29, token);
            assertThat(device.sync("vr·1·2·20")).containsExactly("vw·1·1", "vw·2·0.2", "vw·20·Grüße ☀");
            device.send(16, 4, "vr·21");
            device.expect(Frame.of(20, 4, BINARY_WRITE));
        }
    }

    /** So that some history lies in partitions, and some not yet. */
    private static void awaitPacking(Site site) {
        site.advance(Duration.ofMinutes(1));
        site.awaitTrue("select exists (table telemetry.inbox)");
        site.advance(Duration.ofHours(2));
        site.awaitTrue("select exists (table telemetry.minute_chunks)");
    }

    private static void expectMean(Account account, String period, String time) {
        assertThat(account.app().graph("1·3·" + period).streams().get(0))
                .as(period)
                .containsExactly(new Point((0.1 + 0.2) / 2, Instant.parse(time).toEpochMilli()));
    }
}
