package io.pinrelay.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.e2e.client.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From a new account to a dashboard that shows a device. The commands are run just as the page shows them. */
class AppFirstMinutesTest extends OnBrowser {
    @TempDir
    Path folder;

    @Test
    void aNewUserConnectsADeviceAndControlsIt() throws Exception {
        Account account = emptyAccount();
        open("/");
        field("E-mail address").fill(account.credentials().email());
        field("Password").fill(Api.PASSWORD);
        follow(button("Sign in"));
        follow(link("Add a device"));
        field("Name").fill("Shed");
        checkAccessibility();
        shoot("devices-add");
        follow(button("Add device"));

        assertThat(heading("Waiting for the device…")).isVisible();
        assertThat(text("A board cannot use 127.0.0.1")).isVisible();
        assertThat(code(0)).containsText("Blynk.begin(token, ssid, password, server, " + endpoint.plainPort() + ");");
        shoot("devices-waiting");

        button("curl").click();
        assertThat(code(0)).containsText("curl");
        run(0).result();
        assertThat(heading("Its values have arrived")).isVisible();
        assertThat(pin("V2")).containsText("21.5");
        assertThat(run(1).result()).endsWith("[\"21.5\"]");

        button("MQTT").click();
        assertThat(code(0)).containsText("mosquitto_sub");
        ThirdParty subscriber = run(0);
        assertThat(heading("It is online")).isVisible();
        shell(code(1).textContent().replace("ds/V2 -m 21.5", "ds/V1 -m 0")).result();
        button("Add switch").click();
        assertThat(pin("V1").locator(".badge")).hasText("Switch");
        checkAccessibility();
        shoot("devices-online");

        follow(button("Add it and open"));
        assertThat(role(AriaRole.GROUP, "V2")).containsText("21.5");
        role(AriaRole.SWITCH, "V1").click();
        await().atMost(Duration.ofMillis(Endpoint.PATIENCE_MILLIS))
                .until(() -> subscriber.output().contains("downlink/ds/V1 1"));
    }

    @Test
    void aSimulatedDeviceRunsOnAcrossPagesAnswersAndStops() {
        open(emptyAccount(), "/devices");
        assertThat(heading("No devices yet")).isVisible();
        shoot("devices-empty");
        follow(link("Add a device"));
        follow(button("Simulate a device"));
        assertThat(heading("It is online")).isVisible();
        assertThat(text("It stops when you close or reload the tab.")).isVisible();
        assertThat(pin("Status")).containsText("Idle");
        shoot("devices-simulated");

        follow(button("Add all and open"));
        assertThat(role(AriaRole.GROUP, "Temperature")).containsText(Pattern.compile("1[789]"));
        role(AriaRole.SWITCH, "Heater").click();
        assertThat(role(AriaRole.GROUP, "Status")).containsText("Heating");
        shoot("devices-dashboard");

        follow(link("Devices"));
        follow(text("Runs in this tab"));
        button("Stop").click();
        assertThat(heading("Why is it offline?")).isVisible();
        button("Start").click();
        assertThat(role(AriaRole.REGION, "State")).containsText("Online");
        assertThat(pin("Status")).containsText("Idle");
    }

    /** A test's node has no public ports, so its answer is stood in for. */
    @Test
    void theCodeTakesAnotherAddressAndTls() throws Exception {
        String address = Json.object("host: 'localhost', plainPort: 1, tlsPort: " + endpoint.tlsPort())
                .toString();
        page().route("**/api/v1/address", route -> route.fulfill(new Route.FulfillOptions().setBody(address)));
        open(account(), "/devices/new?dashboard=1&device=0");
        field("The server’s address").fill("relay.example.com/$(id)");
        assertThat(text("without http:// or a port")).isVisible();
        assertThat(code(0)).containsText("server[] = \"127.0.0.1\";");
        field("The server’s address").fill("192.168.1.20");
        assertThat(code(0)).containsText("server[] = \"192.168.1.20\";");
        assertThat(text("A board cannot use")).isHidden();

        field("The server’s address").fill("localhost");
        field("Encrypt with TLS").check();
        button("MQTT").click();
        assertThat(code(2)).containsText("--cafile");
        assertThat(run(0).result()).contains("Fingerprint");
        run(2).result();
        assertThat(pin("V2")).containsText("21.5");
        button("curl").click();
        assertThat(code(2)).containsText("https://");
        assertThat(run(2).result()).endsWith("[\"21.5\"]");
    }

    private Locator code(int index) {
        return page().locator("figure pre").nth(index);
    }

    private Locator pin(String name) {
        return role(AriaRole.LIST, "Pins").locator("li").filter(new Locator.FilterOptions().setHasText(name));
    }

    private ThirdParty run(int index) {
        return shell(code(index).textContent());
    }

    private ThirdParty shell(String command) {
        var shell = new ProcessBuilder("sh", "-c", command).directory(folder.toFile());
        shell.environment().put("no_proxy", "*");
        return closing(new ThirdParty(shell, folder));
    }
}
