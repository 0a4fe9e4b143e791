package io.pinrelay.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.widget;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Device;
import org.junit.jupiter.api.Test;

class AppSharingTest extends OnBrowser {
    @Test
    void aGuestUsesTheDashboardForAsLongAsItsOwnerAllows() {
        Account account = account(
                onPin("DIGIT4_DISPLAY", 1, "V1", "label: 'Soil', width: 4"),
                onPin("SLIDER", 2, "V2", "label: 'Lamp', y: 1, width: 8, max: 100"),
                widget("EVENTOR", 3, ""));
        Device device = account.device(0);
        device.write("vw·1·42");
        Api api = Api.login(endpoint, account);
        open(api, "/dashboards/1");
        button("More").click();
        button("Share").click();
        field("Share with a link").check();
        Locator shown = page().locator("share-link code");
        String link = shown.textContent();
        assertThat(role(AriaRole.IMG, "The link as a QR code")).isVisible();
        checkAccessibility();
        shoot("share");

        BrowserWindow phone = browsers.phone(endpoint);
        var guest = new Grid(phone.page());
        guest.page().navigate(link);
        assertThat(guest.cell(1)).containsText("42");
        assertThat(guest.state()).hasText("Dev1 is offline");
        assertThat(guest.page().locator("a, .page-header button")).hasCount(0);
        guest.cell(2).getByRole(AriaRole.SLIDER).press("End");
        assertThat(device.receive().text()).isEqualTo("vw·2·100");
        api.patch("/dashboards/1", "name: 'Garden'").ok();
        assertThat(guest.page().locator("h1")).hasText("Garden");
        phone.checkAccessibility();
        phone.shoot("guest");

        Locator shutOut = guest.page().getByText("This link does not work");
        field("Share with a link").uncheck();
        assertThat(shutOut).isVisible();
        assertThat(shown).isHidden();
        phone.shoot("guest-shut-out");
        device.send(20, 2, "vw·1·43");
        field("Share with a link").check();
        assertThat(guest.cell(1)).containsText("43");

        button("Make a new link").click();
        page().locator("dialog form").getByText("Make a new link").click();
        assertThat(shutOut).isVisible();
        assertThat(shown).not().hasText(link);
        guest.page().navigate(shown.textContent());
        assertThat(guest.cell(1)).containsText("43");
    }
}
