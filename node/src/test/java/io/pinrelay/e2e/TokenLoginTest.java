package io.pinrelay.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** What the web app's socket relies on. */
class TokenLoginTest extends OnSharedNode {
    @Test
    void aLoginTokenServesUntilItsLoginEnds() {
        Account account = account(onPin("BUTTON", 1, "V1"));
        Api api = Api.login(endpoint, account);
        App browser = browser(account, api);
        assertThat(browser.load("1").get("name").asText()).isEqualTo("Test");

        api.post("/logout").ok();
        node.advance(Duration.ofSeconds(15));

        browser.expectClosed();
        closing(endpoint.webSocketApp()).request(2, account.credentials().email() + "·" + api.token(), 5);
        account.app().expectNothing();
    }

    @Test
    void aKeyOrAnotherUsersTokenIsRefused() {
        Account account = emptyAccount();
        Api api = Api.login(endpoint, account);
        String key = api.post("/me/keys", "name: 'script'").ok().get("key").asText();
        App app = closing(endpoint.webSocketApp());

        app.request(2, account.credentials().email() + "·" + key, 5);
        app.request(2, Api.ADMIN + "·" + api.token(), 5);
    }

    @Test
    void onlyBrowsersHearOfEditsAndOfWhatAQuietDashboardKeepsBack() {
        Account account = account("isNotificationsOff: true", onPin("BUTTON", 1, "V1"));
        Api api = Api.login(endpoint, account);
        Device device = account.device(0);
        App browser = browser(account, api);

        device.hangUp();
        browser.expect(71, 0, "1-0");
        browser.request(20, "1-0·vw·1·1", 7);
        api.patch("/dashboards/1", "name: 'Garden'").ok();
        browser.expect(22, 0, "1");
        api.delete("/dashboards/1").ok();
        browser.expect(23, 0, "1");

        assertThat(account.app().drain()).extracting(Frame::command).containsExactly(25);
    }

    private App browser(Account account, Api api) {
        App app = closing(endpoint.webSocketApp());
        app.send(2, 1, account.credentials().email() + "·" + api.token());
        app.expectStatus(1, 200);
        app.expect(17, 1, "rate·100000");
        return app;
    }
}
