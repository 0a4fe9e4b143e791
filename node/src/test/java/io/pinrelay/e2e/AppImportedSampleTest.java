package io.pinrelay.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static com.microsoft.playwright.options.AriaRole.COMBOBOX;
import static com.microsoft.playwright.options.AriaRole.IMG;
import static com.microsoft.playwright.options.AriaRole.METER;
import static com.microsoft.playwright.options.AriaRole.TEXTBOX;

import com.microsoft.playwright.options.SelectOption;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.node.legacy.LegacyServer;
import io.pinrelay.testkit.TestPostgres;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The legacy server's sample in the app. The node is its own, since an import affects all logins. */
class AppImportedSampleTest implements AmongWidgets {
    private static TestNode node;

    @RegisterExtension
    final Browsers browsers = new Browsers();

    /** The clock stands away from the sample's timers. */
    @BeforeAll
    static void importSample() {
        HandClock clock = new HandClock();
        clock.advance(Duration.between(clock.instant(), Instant.parse("2027-01-03T12:00:00Z")));
        node = new TestNode(TestNode.generousWith(Map.of("PINRELAY_DATABASE_URL", new TestPostgres().url())), clock);
        new LegacyServer(LegacyServer.SAMPLE).importInto(node.database());
    }

    @AfterAll
    static void stop() throws IOException {
        node.close();
    }

    @Override
    public BrowserWindow window() {
        return browsers.first(site());
    }

    @Override
    public Endpoint site() {
        return node.endpoint();
    }

    @Test
    void theGreenhouseAndTheGarageShowTheirValues() {
        open(Api.login(site(), "alice@example.com", "alice-pass-1"), "/dashboards/1");

        assertThat(role(METER, "Temperature")).hasAttribute("aria-valuetext", "23.0 °C");
        shows("Humidity", "57 %");
        shows("Fan", "OFF");
        shows("Lamp", "700");
        assertThat(role(IMG, "Alarm: on")).hasCSS("--glow", "#d3435c");
        shows("LCD", "Hello");
        assertThat(tile("Colour picker").locator(".swatch")).hasCSS("background-color", "rgb(255, 128, 0)");
        assertThat(role(COMBOBOX, "Menu").locator(":checked")).hasText("Eco");
        shows("Tank", "70");
        shows("Soil", "512");
        shows("All off", "On");
        shows("Table", "Fan on");
        shows("Time input", "Time input: 07:00–08:00 Mon Tue Wed");
        shows("Step", "22.5");
        checkAccessibility();
        shoot("sample-greenhouse");

        assertThat(slider("Joystick X")).hasValue("10");
        assertThat(slider("Joystick Y")).hasValue("200");

        open("/dashboards/2");
        assertThat(tile("LCD").locator(".lcd > *")).hasText(new String[] {"Door closed", "Car in"});
        shows("Door", "Off");
    }

    @Test
    void theWeatherFollowsItsSelector() {
        open(Api.login(site(), "bob@example.com", "bob-pass-2"), "/dashboards/77");

        shows("Pressure", "1015.25");
        shows("Terminal", "line 1 line 2");
        assertThat(role(TEXTBOX, "Text input")).hasValue("Grüße");
        checkAccessibility();
        shoot("sample-weather");

        role(COMBOBOX, "Device selector").selectOption(new SelectOption().setLabel("Cellar (offline)"));
        shows("Pressure", "1017");
        shows("Terminal", "No output yet");
    }
}
