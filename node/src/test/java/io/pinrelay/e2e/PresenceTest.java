package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import org.junit.jupiter.api.Test;

/** What apps and devices learn of each other's coming and going, and what activation tells them. */
class PresenceTest extends OnSharedNode {
    @Test
    void aDeviceLeavesUnannouncedOnAnInactiveDashboard() {
        Account account = inactiveAccount();
        account.device(0).hangUp();
        account.app().expectNothing();
    }

    @Test
    void aDeviceLeavesUnannouncedWithNotificationsOff() {
        Account account = account("isNotificationsOff: true");
        account.device(0).hangUp();
        account.app().expectNothing();
    }

    @Test
    void aDeviceRemembersWhenItCameWroteAndLeft() {
        Account account = account();
        long first = node.now().toEpochMilli();
        account.device(0).hangUp();
        account.app().expect(71, 0, "1-0");
        node.advanceSeconds(2);
        Device device = account.device(0);
        node.advanceSeconds(2);
        device.write("vw·1·5");
        node.advanceSeconds(2);
        device.hangUp();
        account.app().drain();

        JsonNode json = account.app().json(50, "1·0");
        assertThat(json.path("firstConnectTime").asLong()).isEqualTo(first);
        assertThat(json.path("connectTime").asLong()).isEqualTo(first + 2000);
        assertThat(json.path("dataReceivedAt").asLong()).isEqualTo(first + 4000);
        assertThat(json.path("disconnectTime").asLong()).isEqualTo(first + 6000);
        assertThat(json.path("lastLoggedIP").asText()).isEqualTo("127.0.0.1");
        assertThat(account.app().json(45, "1").get(0).fieldNames())
                .toIterable()
                .doesNotContain("firstConnectTime", "lastLoggedIP");
    }

    @Test
    void devicesHearOfEachAppThatComesButOnlyOfTheLastThatLeaves() {
        Account account = account("isAppConnectedOn: true");
        App first = account.app();
        Device device = account.device(0);
        App second = account.anotherApp();
        device.expect(17, 7777, "acon");

        first.hangUp();
        device.expectNothing();
        second.hangUp();
        device.expect(17, 7777, "adis");
    }

    @Test
    void onlyActiveDashboardsThatAskForItHearOfApps() {
        Account account = account().withInactive(dashboard("id: 2, isAppConnectedOn: true"));
        Device notAsking = account.device(1, 0);
        Device inactive = account.device(2, 0);
        account.app().hangUp();
        account.anotherApp().expectNothing();
        notAsking.expectNothing();
        inactive.expectNothing();
    }

    @Test
    void activationNamesEachOfflineDeviceBeforeItSucceeds() {
        Account account = inactiveAccount(onPin("BUTTON", 1, "V1", "value: '1'"));
        account.device(0);
        account.app().send(7, 5, "1");
        assertThat(account.app().drain())
                .containsExactly(Frame.response(1, 7), Frame.response(5, 200), Frame.of(25, 1111, "1-0·vw·1·1"));
    }

    @Test
    void withNotificationsOffActivationNamesNone() {
        Account account = emptyAccount().withInactive(dashboard("isNotificationsOff: true"));
        account.device(0);
        account.app().ok(7, "1");
        account.app().expectNothing();
    }

    @Test
    void otherAppsHearOfActivationAndDeactivationButNotOfEdits() {
        Account account = inactiveAccount(onPin("BUTTON", 1, "V1", "value: '1'"));
        App app = account.app();
        App other = account.anotherApp();

        app.send(7, 5, "1");
        app.drain();
        assertThat(other.drain()).containsExactlyInAnyOrder(Frame.of(7, 5, "1"), Frame.of(25, 1111, "1-0·vw·1·1"));
        app.send(8, 6, "1");
        app.expectStatus(6, 200);
        other.expect(8, 6, "1");

        app.ok(35, "1·1");
        app.ok(44, "1·1");
        app.ok(23, "1");
        other.expectNothing();
    }

    @Test
    void anEmptyDeactivationMeansEveryDashboard() {
        App app = account().with(dashboard("id: 2")).app();
        assertThat(app.load("").findValuesAsText("isActive")).containsExactly("true", "true");
        app.ok(8, "");
        assertThat(app.load("").findValuesAsText("isActive")).containsExactly("false", "false");
    }
}
