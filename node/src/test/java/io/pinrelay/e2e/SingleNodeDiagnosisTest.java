package io.pinrelay.e2e;

import static io.pinrelay.e2e.OfflineTest.CONNECTIONS;
import static io.pinrelay.e2e.OfflineTest.awaitReasons;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.testkit.TestPostgres;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Connections and metrics on a node of their own, which has the usual quota, restarts and loses its Postgres. */
class SingleNodeDiagnosisTest extends WithAccounts {
    private static final TestPostgres POSTGRES = TestNode.newDatabase();
    private static final Map<String, String> SETTINGS = Map.of("PINRELAY_REGISTRATION", "open");

    /** More than the cell of a short value takes, and less than that of a device with a connection. */
    private static final int VALUE_BYTES = 60;

    private static TestNode node;
    private Api admin;

    @BeforeAll
    static void startNode() {
        node = new TestNode(POSTGRES, SETTINGS);
    }

    @AfterAll
    static void stopNode() throws IOException {
        node.close();
    }

    @BeforeEach
    void logIn() {
        endpoint = node.endpoint();
        admin = Api.login(endpoint, Api.ADMIN, TestNode.ADMIN_PASSWORD);
    }

    @Test
    void droppedFramesShowWhileTheConnectionLastsAndAfterARestart() {
        Account account = account();
        account.close();
        Api owner = Api.login(endpoint, account);
        Scrape before = Scrape.of(admin);
        Device chatty = connect(account);

        // With the login that is 50 more than a burst.
        chatty.send(Collections.nCopies(1_049, Frame.of(20, 2, "vw·1·5")).toArray(Frame[]::new));
        chatty.drain();

        JsonNode open = owner.get(CONNECTIONS).ok().get(0);
        assertThat(open.get("reason").isNull()).isTrue();
        assertThat(open.get("droppedFrames").asInt()).isEqualTo(50);
        assertThat(open.get("advice").asText()).contains("faster than the server allows");
        assertThat(Scrape.of(admin).since(before, "pinrelay_messages_dropped_total", "over_quota"))
                .isEqualTo(50);

        node.restart(SETTINGS);

        assertThat(awaitReasons(owner.at(node.endpoint()), "node_left")
                        .at("/0/droppedFrames")
                        .asInt())
                .isEqualTo(50);
    }

    @Test
    void flappingMakesOneEntryAndSoonWritesNothingBeforeTheFlush() {
        Account account = account();
        Api owner = Api.login(endpoint, account);
        Device witness = closing(endpoint.device()).login(account.token(1));
        // The clock stands still, so the device gains no writes. Each round lasts until the journal has been by.
        List<Double> growth = new ArrayList<>();
        for (int round = 0; round < 9; round++) {
            double before = spooled();
            connect(account).hangUp();
            witness.write("vw·1·" + round);
            growth.add(await().pollInterval(Duration.ofMillis(50)).until(this::spooled, bytes -> bytes != before)
                    - before);
        }

        // On a busy machine the journal may come by in the middle of a round, or twice.
        assertThat(growth.subList(0, 3)).anyMatch(bytes -> bytes > VALUE_BYTES);
        assertThat(growth.subList(6, 9)).anyMatch(bytes -> bytes > 0 && bytes < VALUE_BYTES);
        node.restart(SETTINGS);
        assertThat(awaitReasons(owner.at(node.endpoint()), "closed_by_client")
                        .at("/0/times")
                        .asInt())
                .isEqualTo(9);
    }

    @Test
    void theListKeepsTheLastTwenty() {
        Account account = account();
        Api owner = Api.login(endpoint, account);

        for (int version = 1; version <= 25; version++) {
            Device device = connect(account);
            device.ok(17, "ver·" + version);
            device.hangUp();
        }

        await().untilAsserted(() -> assertThat(owner.get(CONNECTIONS).ok().findValuesAsText("library"))
                .hasSize(20)
                .startsWith("25")
                .endsWith("6"));
    }

    @Test
    void aScrapeGoesOnWithoutPostgresAndShowsIt() {
        Account account = account();
        Device device = account.device(0);
        Scrape before = Scrape.of(admin);
        assertThat(before.get("pinrelay_postgres_up")).isOne();
        assertThat(before.get("pinrelay_jobs")).isZero();

        POSTGRES.goDown();
        try {
            device.write(IntStream.range(0, 50)
                    .mapToObj(pin -> "vw·" + pin + "·" + pin)
                    .toArray(String[]::new));
            node.advanceSeconds(61);
            await().untilAsserted(() -> {
                Scrape during = Scrape.of(admin);
                assertThat(during.get("pinrelay_postgres_up")).isZero();
                assertThat(during.text()).doesNotContain("pinrelay_jobs");
                for (String store : List.of("pins", "history")) {
                    assertThat(during.since(before, "pinrelay_flush_failures_total", store))
                            .isPositive();
                    assertThat(during.get("pinrelay_spool_bytes", store)).isGreaterThan(300);
                }
            });
        } finally {
            POSTGRES.comeBack();
        }

        await().untilAsserted(() -> {
            Scrape after = Scrape.of(admin);
            assertThat(after.get("pinrelay_postgres_up")).isOne();
            assertThat(after.get("pinrelay_jobs")).isZero();
            assertThat(after.get("pinrelay_spool_bytes", "history")).isLessThan(300);
        });
    }

    private double spooled() {
        return Scrape.of(admin).get("pinrelay_spool_bytes", "pins");
    }

    private Device connect(Account account) {
        return closing(endpoint.device()).login(account.token(0));
    }
}
