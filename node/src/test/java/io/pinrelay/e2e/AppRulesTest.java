package io.pinrelay.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.e2e.client.Json;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The pages of rules and notifications, with a real mail and web server. The browser is 5:30 ahead of UTC all year. */
class AppRulesTest extends OnClusterBrowser {
    private static final String RULES = "/dashboards/1/rules";
    private static final String V2 = "pinType: 'VIRTUAL', pin: 2";
    private static final String NOTIFY = "actions: [{type: 'NOTIFY', message: 'Look'}]";
    private static final String HOSTILE = "<img src=x>";
    private static final Duration PATIENCE = Duration.ofMillis(2 * Endpoint.PATIENCE_MILLIS);

    private Account account;
    private Api api;

    @BeforeEach
    void signIn() {
        account = account();
        api = Api.login(endpoint, account);
        browsers.open(endpoint, options -> options.setTimezoneId("Asia/Colombo"));
    }

    @Test
    void aRuleThatIsFilledInReachesThePhoneAndTheLog() {
        api.put("/dashboards/1/devices/1/pins/V4/name", "name: 'temperature'").ok();
        open(api, "/rules");
        assertThat(heading("No rules yet")).isVisible();
        shoot("rules-empty");
        button("New rule").click();
        shoot("rules-new");
        text("A pin's value").click();
        field("Device").selectOption("1");
        field("Pin").selectOption("V4");
        field("Condition").selectOption("BETWEEN");
        field("Lower bound").fill("30");
        field("Upper bound").fill("20");
        field("Message").fill(HOSTILE + " /pin/");
        button("Add the rule").click();
        assertThat(text("This must be above the first number.")).isVisible();
        field("Condition").selectOption("GT");
        field("Number").fill("30.5");
        button("Add an action").click();
        field("Action").last().selectOption("SETPIN");
        field("Pin to set").selectOption("V2");
        field("Value").fill("fan");
        checkAccessibility();
        shoot("rules-editor");
        button("Add the rule").click();
        assertThat(switchOf("When temperature (V4) on Dev1 is above 30.5, notify me and set V2 to fan"))
                .isChecked();

        follow(link("Set up push"));
        assertThat(heading("Nothing has been sent yet")).isVisible();
        shoot("notifications-empty");
        button("Set up push").click();
        checkAccessibility();
        shoot("notifications-setup");
        field("Topic address").fill(cluster.outside.url("/from-the-app"));
        assertThat(page().locator(".copyable")).hasText("from-the-app");
        button("Save").click();
        sendTest("Push", "The test was sent.");
        sendTest("Mail", "The test was sent.");
        assertThat(cluster.outside.mail())
                .anyMatch(mail ->
                        mail.getEnvelopeReceiver().equals(account.credentials().email()));

        Device device = account.device(1);
        device.write("vw·4·20");
        device.send(20, 2, "vw·4·31");
        device.expect(20, 888, "vw·2·fan");
        assertThat(role(AriaRole.REGION, "Delivery log")).containsText(HOSTILE + " 31");
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(cluster.outside.requests())
                        .anyMatch(request -> request.body().contains(HOSTILE + " 31")));
        checkAccessibility();
        shoot("notifications");

        button("Actions for push").click();
        button("Stop sending pushes").click();
        button("Stop").click();
        assertThat(button("Set up push")).isVisible();
    }

    @Test
    void aTestThatFailsSaysWhy() {
        String nobody = "http://127.0.0.1:" + endpoint.plainPort() + "/api/v1/no-such-topic";
        api.put("/notifications/channels/push", "url: '" + nobody + "'").ok();
        open(api, "/notifications");

        sendTest("Push", "The test did not get through. HTTP 40");
        assertThat(page().locator(".delivery .badge")).hasText("Failed");
    }

    @Test
    void everySortOfRuleReadsAsASentenceAndSurvivesItsEditor() {
        api.put("/dashboards/1/devices/0", "name: '" + HOSTILE + "'").ok();
        add("type: 'EVENTOR', triggerTime: {localTime: '06:30', tzName: 'Asia/Tokyo', days: [1, 2, 3, 4, 5]}, "
                + NOTIFY);
        add("type: 'EVENTOR', triggerTime: {time: 3600, tzName: 'UTC', days: [1, 6]}, " + NOTIFY);
        add("type: 'EVENTOR', deviceId: 1, triggerOffline: {seconds: 300}, " + NOTIFY);
        add("type: 'EVENTOR', triggerEvent: {code: 'leak'}");
        add("type: 'TIMER', " + V2 + ", startTime: 72000, startValue: '1', stopTime: -1, isActive: false");
        add("type: 'WEBHOOK', " + V2 + ", url: 'https://me:secret@example.com/key'");
        add("type: 'NOTIFICATION', notifyWhenOffline: true, notifyWhenOfflineIgnorePeriod: 7200000");
        JsonNode before = api.get(RULES).ok();
        open(api, "/rules");
        Locator sentences = page().locator(".rule-text > :first-child");
        assertThat(sentences).hasText(new String[] {
            "On weekdays at 06:30 in Asia/Tokyo (03:00 here), notify me",
            "On Mondays and Saturdays at 06:30, notify me",
            "When Dev1 has been offline for 5 minutes, notify me",
            "When <img src=x> logs the event leak, do nothing",
            "Every day, set V2 on <img src=x> to 1 at 01:30",
            "When V2 on <img src=x> gets a value, call example.com",
            "When any device has been offline for 2 hours or logs an event, notify me"
        });
        for (int rule = 0; rule < before.size(); rule++) {
            sentences.nth(rule).click();
            button("Save").click();
            assertThat(page().locator("dialog")).hasCount(0);
        }
        assertThat(api.get(RULES).ok()).isEqualTo(before);

        api.delete("/dashboards/1/devices/1").ok();
        api.post("/dashboards/1/stop").ok();
        page().reload();
        assertThat(page().locator(".rule-problem"))
                .hasText("It cannot run: its device is no longer on this dashboard.");
        checkAccessibility();
        shoot("rules");
        button("Start it").click();
        assertThat(text("This dashboard is stopped")).isHidden();
        assertThat(api.get("/dashboards/1").ok().get("isActive").asBoolean()).isTrue();
    }

    @Test
    void timesAreTypedInTheUsersZoneAndAWebhookIsCalled() {
        open(api, "/rules");
        begin("A daily timer");
        field("Start time").fill("05:00");
        field("Stop time").fill("");
        finish("Every day, set V1 on Dev0 to 1 at 05:00");
        begin("A time of day");
        field("Time").fill("21:15");
        field("Sun").uncheck();
        shoot("rules-time");
        finish("On Mondays, Tuesdays, Wednesdays, Thursdays, Fridays and Saturdays at 21:15, set V1 on Dev0 to 1");
        JsonNode rules = api.get(RULES).ok();
        assertThat(rules.at("/0/startTime").asInt()).isEqualTo(23 * 3600 + 1800);
        assertThat(rules.at("/1/triggerTime/tzName").asText()).isEqualTo("Asia/Colombo");

        begin("A webhook");
        field("Pin").selectOption("V9");
        field("Method").selectOption("POST");
        field("Address").fill(cluster.outside.url("/typed-in"));
        field("Body").fill("{\"level\": /pin/}");
        button("Add the rule").click();
        assertThat(text("A body needs a Content-Type header.")).isVisible();
        field("Headers").fill("Content-Type: application/json");
        button("Add the rule").click();
        assertThat(text("gets a value, call 127.0.0.1")).isVisible();
        account.device(0).write("vw·9·7");
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(cluster.outside.requests())
                        .contains(new Outside.Request("POST", "/typed-in", "", "{\"level\": 7}")));
    }

    @Test
    void aChangeElsewhereIsNotUndoneAndDeletingAsksFirst() {
        String rule = add("type: 'EVENTOR', triggerOffline: {seconds: 60}, " + NOTIFY);
        open(api, "/rules");
        text("has been offline").click();
        field("How long").fill("9");
        ObjectNode elsewhere = (ObjectNode) api.get(rule).ok();
        api.put(rule, elsewhere.set("triggerOffline", Json.object("seconds: 120")))
                .ok();
        button("Save").click();
        assertThat(text("This rule was changed elsewhere")).isVisible();
        assertThat(field("How long")).hasValue("9");
        button("Cancel").click();

        // An edit of something else is no conflict.
        Locator toggle = switchOf("When Dev0 has been offline for 2 minutes, notify me");
        assertThat(toggle).isChecked();
        api.patch("/dashboards/1", "name: 'Garden'").ok();
        toggle.click();
        assertThat(heading("Garden")).isVisible();
        assertThat(toggle).not().isChecked();
        assertThat(api.get(rule).ok().get("isActive").asBoolean()).isFalse();

        button("Actions for the rule").click();
        button("Delete").click();
        assertThat(heading("Delete this rule?")).isVisible();
        assertThat(api.get(RULES).ok()).hasSize(1);
        button("Delete").click();
        assertThat(heading("No rules yet")).isVisible();
        assertThat(api.get(RULES).ok()).isEmpty();
    }

    private String add(String rule) {
        return RULES + "/" + api.post(RULES, rule).ok().get("id").asText();
    }

    private void begin(String sort) {
        button("New rule").click();
        text(sort).click();
    }

    private void finish(String sentence) {
        button("Add the rule").click();
        assertThat(switchOf(sentence)).isChecked();
    }

    private Locator switchOf(String sentence) {
        return role(AriaRole.SWITCH, sentence);
    }

    private void sendTest(String channel, String verdict) {
        Locator card = role(AriaRole.REGION, channel);
        card.getByText("Send a test").click();
        assertThat(card).containsText(verdict);
    }
}
