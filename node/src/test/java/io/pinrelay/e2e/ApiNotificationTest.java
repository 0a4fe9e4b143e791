package io.pinrelay.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Json;
import io.pinrelay.e2e.client.Tab;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Notification channels and their log in the web API, with a real mail and web server. */
class ApiNotificationTest extends ThroughOtherNode {
    private static final String CHANNELS = "/notifications/channels";

    private Outside outside;

    @BeforeEach
    void logIn() {
        outside = cluster.outside;
        given();
    }

    @Test
    void aTopicIsSetTestedAndRemoved() throws IOException {
        assertHas(api.get(CHANNELS).ok().get("push"), "ready: false, problem: 'the account has no ntfy address'");
        assertHas(api.post(CHANNELS + "/push/test").ok(), "outcome: 'not sent'");
        assertThat(api.put(CHANNELS + "/push", "url: 'freezer'").refused(400)).contains("a topic's URL");

        String topic = outside.url("/freezer");
        JsonNode channels = api.put(CHANNELS + "/push", "url: '" + topic + "', token: 'tk_secret'")
                .ok();
        assertHas(channels, "topic: {url: '" + topic + "', hasToken: true}");
        assertHas(api.post(CHANNELS + "/push/test").ok(), "outcome: 'sent'");
        assertThat(outside.requests())
                .filteredOn(request -> request.path().equals("/freezer"))
                .anyMatch(request -> request.body().contains("Your notifications arrive here."));

        Map<String, String> export = new Tab(api).unzip("/export");
        assertThat(each(Json.parse(export.get("notifications/log.json")), "outcome"))
                .containsExactly("sent", "not sent");
        assertThat(export.get("notifications/channels.json")).contains(topic).doesNotContain("tk_secret");
        assertThat(api.get("/notifications/log?limit=1").ok()).hasSize(1);

        api.delete(CHANNELS + "/push").ok();
        assertHas(api.get(CHANNELS).ok(), "topic: null");
    }

    @Test
    void aTestMailGoesToTheOwner() {
        assertHas(api.post(CHANNELS + "/mail/test").ok(), "outcome: 'sent'");
        assertThat(outside.mail())
                .anyMatch(mail ->
                        mail.getEnvelopeReceiver().equals(account.credentials().email()));
    }

    @Test
    void aWebhookThatIsMadeHereIsCalledAndLogged() {
        String hook = "type: 'WEBHOOK', pinType: 'VIRTUAL', pin: 1, url: '" + outside.url("/%s?answer=got/pin/") + "'";
        api.post("/dashboards/1/rules", hook.replace("%s", "hook-off") + ", isActive: false")
                .ok();
        api.post("/dashboards/1/rules", hook.replace("%s", "hook-on")).ok();
        Device device = account.device(0);

        device.send(20, 2, "vw·1·5");
        device.expect(20, 888, "vw·1·got5");
        await().until(() -> !api.get("/notifications/log").ok().isEmpty());
        assertHas(api.get("/notifications/log").ok().get(0), "kind: 'webhook', outcome: 'sent', times: 1");
        assertThat(outside.requests())
                .extracting(Outside.Request::path)
                .contains("/hook-on")
                .doesNotContain("/hook-off");
    }
}
