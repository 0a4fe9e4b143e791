package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.widget;
import static io.pinrelay.e2e.client.Rules.eventor;
import static io.pinrelay.e2e.client.Rules.push;
import static io.pinrelay.e2e.client.Rules.rule;
import static io.pinrelay.e2e.client.Rules.set;
import static io.pinrelay.e2e.client.Rules.when;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.testkit.TestPostgres;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.subethamail.wiser.WiserMessage;

/** From a device's frame to a real mail or web server. */
class NotificationTest {
    private static final String WARM = "type: 'GT', value: -10";

    private static TestPostgres postgres;
    private static Outside outside;
    private static Map<String, String> settings;
    private static TestNode node;

    private Account account;
    private long accountId;

    @BeforeAll
    static void start() throws IOException {
        postgres = TestNode.newDatabase();
        outside = new Outside();
        settings = TestNode.generousWith(outside.settings());

        node = new TestNode(postgres, settings);
    }

    @AfterAll
    static void stop() throws IOException {
        node.close();
        outside.close();
    }

    @BeforeEach
    void register() {
        account = node.newAccount();
        accountId = postgres.number("select id from session.account where email = '%s'"
                .formatted(account.credentials().email()));
        postgres.execute("insert into job.ntfy (account, url) values (%d, '%s')"
                .formatted(accountId, outside.url("/topic" + accountId)));
    }

    @AfterEach
    void leave() {
        account.close();
    }

    @Test
    void aDevicesPushArrivesAndItsPauseOutlastsTheConnection() {
        Device device = deviceOf(widget("NOTIFICATION", 1, ""));
        device.ok(14, "{DEVICE_NAME} sagt „grüß dich“ /pin/");
        device.hangUp();
        device = node.endpoint().device().login(account.token(0));
        device.request(14, "too soon", 1);
        device.request(14, "😀".repeat(256), 13);
        node.advanceSeconds(5);
        device.ok(14, "😀".repeat(255));
        device.close();

        expectPushes("Dev0 sagt „grüß dich“ /pin/", "😀".repeat(255));
        expectLogged("one every 5 s");
    }

    @Test
    void whatIsNotSentShowsInTheLog() {
        postgres.execute("delete from job.ntfy where account = " + accountId);
        Device device = deviceOf(widget("NOTIFICATION", 1, ""));
        device.request(14, "no channel", 14);
        device.request(14, "still none", 14);
        device.request(13, "subject·text", 6);
        device.request(12, "no hand-off", 14);
        account.app().ok(8, "1");
        device.request(14, "stopped", 8);

        List.of("ntfy", "no email widget", "not active").forEach(this::expectLogged);
    }

    @Test
    void mailGoesWhereTheOwnerSaysAndNamesInItStayText() throws Exception {
        Device device = deviceOf(widget("EMAIL", 1, ""));
        account.app().ok(43, "1·{\"id\":0,\"name\":\"<Tür>\",\"boardType\":\"ESP8266\"}");
        device.request(13, "only a subject", 2);
        device.ok(13, "stranger@example.com·From {DEVICE_NAME}·<b>{DEVICE_NAME}</b>");

        WiserMessage mail = mailTo(account.credentials().email());
        assertThat(mail.getMimeMessage().getSubject()).isEqualTo("From <Tür>");
        assertThat(mail.getMimeMessage().getContentType()).startsWith("text/html");
        assertThat(mail.getMimeMessage().getContent().toString()).contains("<b>&lt;Tür&gt;</b>");
        assertThat(outside.mail()).noneMatch(each -> each.getEnvelopeReceiver().startsWith("stranger"));
    }

    @Test
    void aRuleSendsPushAndMailWithTheValue() throws Exception {
        String mail = "{type: 'MAIL', subject: 'Freezer', message: 'It is at /pin/'}";
        deviceOf(
                        widget("EMAIL", 1, "to: 'family@example.com'"),
                        eventor(when(1, WARM, push("Freezer at /pin/ °C"), mail)))
                .write("vw·1·-18", "vw·1·-9.5", "vw·1·-9");
        expectPushes("Freezer at -9.5 °C");
        assertThat(mailTo("family@example.com").getMimeMessage().getContent().toString())
                .contains("It is at -9.5");
    }

    @Test
    void aFlappingSensorIsCutToATrickleThatEndsWithItsLastAlarm() {
        Device device = deviceOf(eventor(when(1, WARM, push("/pin/")), when(2, WARM, push("other"))));
        device.ok(17, "h-beat·1000");
        for (int i = 1; i <= 200; i++) {
            device.write("vw·1·-20", "vw·1·" + i);
        }
        device.write("vw·2·0");
        expectPushes("1", "2", "3", "4", "5", "other");
        expectLogged("fires too often");

        node.advanceSeconds(300);
        expectPushes("1", "2", "3", "4", "5", "other", "200");

        device.write("vw·1·-20", "vw·1·201");
        node.restart(settings);
        expectPushes("1", "2", "3", "4", "5", "other", "200", "201");
    }

    @Test
    void aDeviceThatStaysAwayIsReportedOnceForEachAbsence() {
        ObjectNode widget = widget("NOTIFICATION", 1, "notifyWhenOffline: true, notifyWhenOfflineIgnorePeriod: 30000");
        deviceOf(widget, eventor(rule("triggerOffline: {seconds: 100}", push("Long gone"))))
                .hangUp();
        account.app().expect(71, 0, "1-0");
        node.pass(Duration.ofSeconds(29));
        account.device(0).hangUp();
        account.app().expect(71, 0, "1-0");
        node.pass(Duration.ofSeconds(29));
        assertThat(jobs()).isZero();

        node.advanceSeconds(1);
        expectPushes("Dev0 went offline.");
        node.advanceSeconds(70);
        expectPushes("Dev0 went offline.", "Long gone");
        account.device(0).hangUp();
        account.app().expect(71, 0, "1-0");
        node.advanceSeconds(30);
        expectPushes("Dev0 went offline.", "Long gone", "Dev0 went offline.");
    }

    @Test
    void aRestartReportsOnlyTheDevicesThatItLoses() {
        account.with(dashboard(
                "devices: [{id: 0, name: 'Back'}, {id: 1, name: 'Lost'}, {id: 2, name: 'Known'}, {id: 3, name: 'Unused'}]",
                widget("NOTIFICATION", 1, "notifyWhenOffline: true")));
        account.device(0);
        account.device(1);
        account.device(2).hangUp();
        expectPushes("Known went offline.");

        node.restart(settings);
        account.moveTo(node.endpoint());
        account.app();
        node.pass(Duration.ofSeconds(20));
        account.device(0).ok(17, "h-beat·1000");
        node.advanceSeconds(100);
        expectPushes("Known went offline.", "Lost went offline.");
    }

    @Test
    void eventsAreKeptAndNotify() {
        Device device = deviceOf(
                widget("NOTIFICATION", 1, ""),
                eventor(rule("triggerEvent: {code: 'leak'}", set(1, "shut")), rule("triggerEvent: {code: 'boot'}")));
        for (int i = 0; i < 60; i++) {
            device.send(64, 2, "boot");
        }
        device.send(64, 2, "leak·cellar");
        device.expect(20, 888, "vw·1·shut");
        device.send(64, 2, "door·left open");
        device.send(65, 2, "leak");
        device.expectNothing();
        expectPushes("door: left open");

        account.app().drain();
        JsonNode events = account.app().json(50, "1·0").get("events");
        assertThat(events).hasSize(50);
        assertThat(events.get(48).get("description").asText()).isEqualTo("cellar");
        assertThat(events.get(48).get("resolvedAt").asLong())
                .isEqualTo(node.now().toEpochMilli());
        assertThat(events.get(49).get("resolvedAt").asLong()).isZero();
    }

    @Test
    void eventsWithEverNewCodesCannotFlood() {
        Device device = deviceOf(widget("NOTIFICATION", 1, ""));
        IntStream.range(0, 200).forEach(code -> device.send(64, 2, "code" + code));
        device.expectNothing();
        expectLogged("fires too often");
        expectPushes(IntStream.range(0, 16).mapToObj(code -> "code" + code).toArray(String[]::new));
    }

    @Test
    void aWebhooksAnswerReturnsToTheDeviceIfItFits() {
        Device device = deviceOf(webhook("?answer=/pin/"));
        device.send(20, 2, "vw·1·a&b ü");
        device.expect(20, 888, "vw·1·a&b ü");

        node.advanceSeconds(1);
        device.send(20, 2, "vw·1·" + "x".repeat(300));
        expectLogged("do not fit");
        device.expectNothing();
        assertThat(calls()).hasSize(2);
    }

    @Test
    void aWebhookIsCalledOnceASecondWithTheNewestValue() {
        Device device = deviceOf(webhook("?v=/pin/"));
        device.write("vw·1·1", "vw·1·2", "vw·1·3");
        await().untilAsserted(() -> assertThat(calls()).containsExactly("v=1"));
        node.advanceSeconds(1);
        await().untilAsserted(() -> assertThat(calls()).containsExactly("v=1", "v=3"));
    }

    @Test
    void anAccountsWebhooksShareABudget() {
        ObjectNode[] webhooks = IntStream.range(0, 100)
                .mapToObj(id -> webhook("?v=/pin/").put("id", id))
                .toArray(ObjectNode[]::new);
        deviceOf(webhooks).write("vw·1·" + "x".repeat(60_000));
        expectLogged("too many or too large");
    }

    private Device deviceOf(ObjectNode... widgets) {
        return account.with(dashboard(widgets)).device(0);
    }

    private ObjectNode webhook(String query) {
        return onPin("WEBHOOK", 1, "V1").put("url", outside.url("/hook" + accountId + query));
    }

    private List<String> calls() {
        return outside.requests().stream()
                .filter(request -> request.path().equals("/hook" + accountId))
                .map(Outside.Request::query)
                .toList();
    }

    /** Those that wait, and those that were sent. */
    private long jobs() {
        return postgres.number(
                "select (select count(*) from job.outbox where account = %1$d) + (select coalesce(sum(times), 0) from job.log where account = %1$d and outcome = 'SENT')"
                        .formatted(accountId));
    }

    /** Also waits until the node has noted them as sent: until then, a restart may send one again. */
    private void expectPushes(String... messages) {
        await().untilAsserted(() -> {
            assertThat(outside.requests().stream()
                            .filter(request -> request.path().equals("/topic" + accountId))
                            .map(Outside.Request::body))
                    .containsExactlyInAnyOrder(messages);
            assertThat(postgres.number("select count(*) from job.outbox where account = " + accountId))
                    .isZero();
        });
    }

    private void expectLogged(String detail) {
        await(detail)
                .until(() -> postgres.number("select count(*) from job.log where account = %d and detail like '%%%s%%'"
                                .formatted(accountId, detail))
                        > 0);
    }

    private static WiserMessage mailTo(String address) {
        return await().until(
                        () -> outside.mail().stream()
                                .filter(mail -> mail.getEnvelopeReceiver().equals(address))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }
}
