package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.widget;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Script;
import io.pinrelay.testkit.TestPostgres;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What keeps the HTTP device APIs in bounds, at the default rate: 100 messages a second, and a burst of 1,000. */
class HttpGuardsTest extends WithAccounts {
    private static final String TOO_MANY = "Too many requests for this device.";
    private static final String UNAVAILABLE = "The server cannot answer now. Try again.";

    private static TestPostgres postgres;
    private static Outside outside;
    private static Map<String, String> settings;
    private static TestNode node;

    @BeforeAll
    static void start() throws IOException {
        postgres = TestNode.newDatabase();
        outside = new Outside();
        settings = new HashMap<>(outside.settings());
        settings.put("PINRELAY_REGISTRATION", "open");
        node = new TestNode(postgres, settings);
    }

    @AfterAll
    static void stop() throws IOException {
        node.close();
        outside.close();
    }

    @BeforeEach
    void findTheNode() {
        endpoint = node.endpoint();
    }

    @Test
    void eachValueOfABatchCountsAgainstTheDevicesQuota() {
        Account account = inactiveAccount();
        Script script = new Script(endpoint, account.token(0));
        String batch =
                IntStream.range(0, 250).mapToObj(pin -> "v" + pin + "=1").collect(joining("&", "batch/update?", ""));
        for (int i = 0; i < 4; i++) {
            script.cloud(batch).ok();
        }

        script.cloud("update?v1=2").failsInJson(429, TOO_MANY);
        script.legacy("get/V1").fails(429, TOO_MANY);
        new Script(endpoint, account.token(1)).cloud("update?v1=2").ok();

        node.advanceSeconds(1);
        assertThat(script.cloud("get?v1").ok()).isEqualTo("1");
        script.cloud(batch).ok();
        node.advanceSeconds(1);
        script.cloud("get?v1").failsInJson(429, TOO_MANY);
    }

    @Test
    void aLargeAnswerCountsByItsSizeAndHoldsUpLaterRequestsUntilItIsRead() throws IOException {
        Account account = inactiveAccount();
        Script large = new Script(endpoint, account.token(0));
        Script next = new Script(endpoint, account.token(1));
        for (int pin = 0; pin < 200; pin++) {
            large.legacy("PUT", "update/V" + pin, "[\"" + "x".repeat(60_000) + "\"]")
                    .ok();
        }
        Socket socket = closing(new Socket());
        socket.setReceiveBufferSize(65_536);
        endpoint.connect(socket, endpoint.plainPort());

        // Vert.x queues some answers before it says that it is full.
        String requests = get("getAll?token=" + large.token())
                + get("get").repeat(50)
                + get("update?v1=late&token=" + next.token());

        socket.getOutputStream().write(requests.getBytes(UTF_8));

        assertThat(socket.getInputStream().readNBytes(12)).asString(UTF_8).isEqualTo("HTTP/1.1 200");
        large.cloud("get?v1").failsInJson(429, TOO_MANY);
        assertThat(next.cloud("get?v1").ok()).isEmpty();
        socket.getInputStream().skipNBytes(200 * 60_000);
        await().untilAsserted(() -> assertThat(next.cloud("get?v1").ok()).isEqualTo("late"));
    }

    @Test
    void pastReadingsHaveAQuotaOfTheirOwn() {
        Script script = new Script(endpoint, inactiveAccount().token(0));
        long now = node.now().toEpochMilli();

        script.cloud("POST", "batch/update?pin=v1", CloudHttpTest.readings(now, 10_000))
                .ok();

        script.cloud("POST", "batch/update?pin=v2", CloudHttpTest.readings(now, 1))
                .failsInJson(429, "Too many back-dated readings.");
        script.cloud("update?v1=2").ok();
        node.advanceSeconds(1);
        script.cloud("POST", "batch/update?pin=v2", CloudHttpTest.readings(now, 1))
                .ok();
    }

    @Test
    void moreDevicesDoNotRaiseTheAccountsQuotaOfPastReadings() {
        Account account = emptyAccount();
        String full = Collections.nCopies(10_000, List.of(node.now().toEpochMilli(), 1))
                .toString();
        for (int dashboard = 1; dashboard <= 6; dashboard++) {
            account.withInactive(dashboard().put("id", dashboard));
        }
        for (int device = 0; device < 10; device++) {
            Script script = new Script(endpoint, account.token(1 + device / 2, device % 2));
            script.cloud("POST", "batch/update?pin=v1", full).ok();
        }
        Script unused = new Script(endpoint, account.token(6, 0));

        unused.cloud("POST", "batch/update?pin=v1", full).failsInJson(429, "Too many back-dated readings.");

        node.advanceSeconds(1);
        unused.cloud("POST", "batch/update?pin=v1", full).ok();
    }

    @Test
    void aDeviceHasFewUploadsUnderWayAndOneThatIsGivenUpMakesRoom() throws IOException {
        String token = inactiveAccount().token(0);
        List<Socket> waiting = new ArrayList<>();
        String status;
        do {
            waiting.add(closing(endpoint.plainSocket()));
            status = beginUpload(waiting.getLast(), token);
        } while (status.contains("100")
                && waiting.size() <= 16 * Runtime.getRuntime().availableProcessors());
        assertThat(status).contains("429");
        assertThat(waiting).hasSizeGreaterThan(16);

        for (Socket socket : waiting) {
            socket.close();
        }

        await().until(() -> beginUpload(closing(endpoint.plainSocket()), token).contains("100"));
    }

    @Test
    void aWriteCallsNoWebhookAndMailGoesToTheOwnerAtADevicesPace() {
        Account account = account(
                onPin("WEBHOOK", 1, "V1", "method: 'GET', url: '" + outside.url("/hook?value=/pin/") + "'"),
                widget("EMAIL", 2, ""));
        Script script = new Script(endpoint, account.token(0));
        Device device = account.device(0);
        String mail = "{\"to\":\"stranger@example.com\",\"subj\":\"s\",\"title\":\"t\"}";

        script.legacy("update/V1?value=api").ok();
        device.expect(20, 111, "vw·1·api");
        device.write("vw·1·device");
        script.legacy("POST", "email", mail).ok();
        script.legacy("POST", "email", mail).fails(429, "Too many notifications.");

        await().until(() -> !outside.requests().isEmpty() && !outside.mail().isEmpty());
        assertThat(outside.requests()).map(Outside.Request::query).containsExactly("value=device");
        assertThat(outside.mail().get(0).getEnvelopeReceiver())
                .isEqualTo(account.credentials().email());
    }

    @Test
    void withoutPostgresNoTokenIsCalledInvalid() {
        Script known = new Script(endpoint, inactiveAccount().token(0));
        Script unknown = new Script(endpoint, "B".repeat(32));

        postgres.goDown();
        try {
            known.legacy("update/V1?value=1").ok();
            unknown.legacy("get/V1").fails(503, UNAVAILABLE);
            unknown.cloud("getAll").failsInJson(503, UNAVAILABLE);
        } finally {
            postgres.comeBack();
        }

        await().untilAsserted(() -> unknown.legacy("get/V1").fails(400, "Invalid token."));
        restart();
    }

    @Test
    void aTokenThatACacheHasInTheWrongAccountIsLookedUpAfresh() {
        String first = inactiveAccount().token(0);
        String second = inactiveAccount().token(0);
        new Script(endpoint, second).cloud("update?v1=second").ok();
        restart();
        Script script = new Script(endpoint, first);
        // This leaves the token in the cache, and its account out of memory.
        script.legacy("PUT", "update/V1", "?").fails(400, "Error parsing body param. ?");

        replaceToken(first, "C".repeat(32));
        replaceToken(second, first);

        assertThat(script.cloud("get?v1").ok()).isEqualTo("second");
    }

    private static String get(String action) {
        return "GET /external/api/" + action + " HTTP/1.1\r\nHost: localhost\r\n\r\n";
    }

    private void restart() {
        node.restart(settings);
        findTheNode();
    }

    private static void replaceToken(String old, String next) {
        postgres.execute("""
                update session.dashboard set document = replace(document, '%1$s', '%2$s');
                update session.target set token_hash = encode(sha256('%2$s'), 'hex')
                where token_hash = encode(sha256('%1$s'), 'hex')""".formatted(old, next));
    }

    /** Gives the status line, which says whether the body is wanted. */
    private static String beginUpload(Socket socket, String token) throws IOException {
        String head = """
                PUT /%s/update/V1 HTTP/1.1
                Host: localhost
                Content-Type: application/json
                Content-Length: 50000
                Expect: 100-continue

                """.formatted(token);
        socket.getOutputStream().write(head.replace("\n", "\r\n").getBytes(UTF_8));
        return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
    }
}
