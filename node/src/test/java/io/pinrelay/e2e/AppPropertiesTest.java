package io.pinrelay.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.pinrelay.e2e.client.Dashboards.onPin;

import com.microsoft.playwright.Locator;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Device;
import org.junit.jupiter.api.Test;

class AppPropertiesTest extends OnBrowser {
    @Test
    void aDeviceDisablesAndHidesAWidget() {
        Account account = account(onPin("BUTTON", 1, "V1", "label: 'Pump', width: 4"));
        Device device = account.device(0);
        device.ok(19, "1·isDisabled·true");
        Locator tile = open(account, "/dashboards/1").locator(".widget");
        assertThat(tile.locator(".widget-body[inert] button")).hasCount(1);

        device.ok(19, "1·isDisabled·0");
        assertThat(tile.locator(".widget-body:not([inert]) button")).isVisible();

        device.ok(19, "1·isHidden·1");
        assertThat(tile).isHidden();
        device.ok(19, "1·isHidden·false");
        assertThat(tile).isVisible();
    }
}
