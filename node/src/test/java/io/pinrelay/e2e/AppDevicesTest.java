package io.pinrelay.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Json;
import org.junit.jupiter.api.Test;

class AppDevicesTest extends OnBrowser {
    private static final String DEVICE = "/dashboards/1/devices/0";

    @Test
    void thePageFollowsADeviceAndSaysWhyItIsOffline() {
        Account account = account();
        Api api = Api.login(endpoint, account);
        open(api, DEVICE);
        assertThat(section("Why is it offline?")).containsText("No connection has logged in");
        shoot("device-new");

        Device device = account.device(0);
        device.ok(17, "ver·1.3.2·h-beat·45·dev·ESP32");
        device.send(64, 3, "door·The door is open");
        device.write("vw·1·21.5", "vw·2·255·128·0");
        assertThat(section("State")).containsText("Online");
        assertThat(section("Pins")).containsText("255, 128, 0");

        // These come with the next poll, and move all that is below them.
        assertThat(section("Events")).containsText("The door is open");
        assertThat(section("State")).containsText("1.3.2");
        assertThat(section("State")).containsText("Last value");
        button("Actions for V1").click();
        button("Give it a name").click();
        field("Name").fill("a/b");
        allowErrors("status of 400");
        button("Save").click();
        assertThat(field("Name")).hasAttribute("aria-invalid", "true");
        field("Name").fill("Temperature");
        button("Save").click();
        assertThat(section("Pins")).containsText("V1 · Temperature");
        device.write("vw·1·22.25");
        assertThat(section("Pins")).containsText("22.25");
        shoot("device-online");

        device.hangUp();
        assertThat(section("Why is it offline?")).containsText("It closed the connection");
        api.post("/dashboards/1/stop").ok();
        button("Start it").click();
        assertThat(button("Start it")).isHidden();
        assertThat(api.get("/dashboards/1").ok().get("isActive").asBoolean()).isTrue();
        checkAccessibility();
        shoot("device-offline");

        closing(endpoint.device()).login(account.token(1));
        follow(link("Devices"));
        assertThat(row("Dev0")).containsText("Last seen");
        assertThat(row("Dev0")).containsText("Offline");
        assertThat(row("Dev1")).containsText("Online");
        checkAccessibility();
        shoot("devices-list");
    }

    @Test
    void theTokenIsHiddenAndReplacingOrDeletingAsksFirst() {
        Account account = account();
        Api api = Api.login(endpoint, account);
        Device device = account.device(0);
        String token = account.token(0);
        open(api, DEVICE);
        button("Copy the code").click();
        assertThat(text("Copied")).isVisible();
        assertThat((String) page().evaluate("navigator.clipboard.readText()")).contains(token);
        assertThat(page().content()).doesNotContain(token);
        button("Show").click();
        assertThat(section("Token")).containsText(token);
        assertThat(section("Code")).containsText(token);

        button("Replace").click();
        button("Cancel").click();
        device.expectNothing();
        button("Replace").click();
        button("Replace").click();
        assertThat(section("Why is it offline?")).containsText("Its token was replaced");
        device.expectClosed();
        assertThat(section("Token"))
                .containsText(api.get(DEVICE).ok().get("token").asText());

        button("Actions for the device").click();
        button("Delete").click();
        assertThat(heading("Delete Dev0?")).isVisible();
        api.get(DEVICE).ok();
        allowErrors("status of 404");
        follow(button("Delete"));
        assertThat(row("Dev1")).isVisible();
        assertThat(row("Dev0")).isHidden();
        api.get(DEVICE).refused(404);
    }

    @Test
    void namesAndValuesStayText() {
        String markup = "<img src=x onerror=alert(1)>";
        Account account = account();
        Api api = Api.login(endpoint, account);
        Device device = account.device(0);
        device.send(64, 2, "code·" + markup);
        device.write("vw·1·" + markup);
        api.put(DEVICE, Json.object("").put("name", "a\"\n#error ??/ \\")).ok();

        open(api, DEVICE);
        assertThat(section("Code")).containsText("#define BLYNK_TEMPLATE_NAME \"a\\\"\\012#error \\?\\?/ \\\\\"");
        button("Actions for the device").click();
        button("Rename").click();
        field("Name").fill(markup);
        button("Save").click();
        assertThat(heading(markup)).isVisible();
        assertThat(section("Pins")).containsText(markup);
        assertThat(section("Events")).containsText(markup);
        assertThat(page().locator("main img")).hasCount(0);
        follow(link("Devices"));
        assertThat(heading("Devices")).isVisible();
        assertThat(row(markup)).isVisible();
    }

    private Locator section(String title) {
        return role(AriaRole.REGION, title);
    }

    private Locator row(String name) {
        return page().locator("main li").filter(new Locator.FilterOptions().setHasText(name));
    }
}
