package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.widget;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.App;
import org.junit.jupiter.api.Test;

class WidgetEditTest extends OnSharedNode {
    @Test
    void aPinsFirstWidgetClearsItsValue() {
        App app = account().app();
        store(app, "1-0·vw·1·stale", "1-0·vw·2·other pin", "1-1·vw·1·other device");
        app.ok(33, "1·" + onPin("SLIDER", 1, "V1"));
        assertThat(app.sync("1")).containsExactlyInAnyOrder("1-0·vw·2·other pin", "1-1·vw·1·other device");
    }

    @Test
    void aWidgetMayBringAValue() {
        App app = account().app();
        app.ok(33, "1·" + onPin("SLIDER", 1, "V1", "value: '7'"));
        assertThat(app.sync("1")).containsExactly("1-0·vw·1·7");
    }

    @Test
    void anUpdateKeepsTheValueWhileThePinStays() {
        App app = account(onPin("SLIDER", 1, "V1")).app();
        store(app, "1-0·vw·1·5");
        app.ok(34, "1·" + onPin("SLIDER", 1, "V1", "label: 'Renamed'"));
        assertThat(app.json(70, "1·1").path("value").textValue()).isEqualTo("5");
        assertThat(app.sync("1")).containsExactly("1-0·vw·1·5");
    }

    @Test
    void movingToAnotherPinStartsBothAfresh() {
        App app = account(onPin("SLIDER", 1, "V1")).app();
        store(app, "1-0·vw·1·5", "1-0·vw·2·6");
        app.ok(34, "1·" + onPin("SLIDER", 1, "V2"));
        assertThat(app.sync("1")).isEmpty();
    }

    @Test
    void theValueGoesWithThePinsLastWidget() {
        App app = account(onPin("SLIDER", 1, "V1")).app();
        store(app, "1-0·vw·1·5");
        app.ok(33, "1·" + onPin("GAUGE", 2, "V1"));
        app.ok(35, "1·1");
        assertThat(app.sync("1")).containsExactly("1-0·vw·1·5");
        app.ok(35, "1·2");
        assertThat(app.sync("1")).isEmpty();
    }

    @Test
    void badAndUnknownWidgetsAreRefused() {
        App app = account(onPin("SLIDER", 1, "V1")).app();
        JsonNode before = app.load("1");
        app.request(33, "1·" + onPin("BUTTON", 2, "V2", "width: 0"), 6);
        app.request(33, "1·" + onPin("BUTTON", 2, "V2", "height: 0"), 6);
        app.request(34, "1·" + onPin("BUTTON", 1, "V1"), 2);
        app.request(34, "1·" + onPin("SLIDER", 2, "V1"), 2);
        app.request(35, "1·2", 2);
        app.request(70, "1·x", 2);
        assertThat(app.load("1")).isEqualTo(before);
    }

    @Test
    void unknownTypesAndFieldsAreKeptAsGiven() {
        ObjectNode unknownType = widget("HOLOGRAM", 1, "beams: [{angle: 1.5, on: true}], serial: 9007199254740993");
        ObjectNode unknownField = onPin("BUTTON", 2, "V1", "haptics: {pattern: 'short'}");
        App app = account("wallpaper: {name: 'dunes'}", unknownType).app();
        app.ok(33, "1·" + unknownField);

        JsonNode dashboard = app.load("1");
        assertThat(dashboard.at("/widgets/0").properties()).containsAll(unknownType.properties());
        assertThat(dashboard.at("/widgets/1").properties()).containsAll(unknownField.properties());
        assertThat(dashboard.at("/wallpaper/name").asText()).isEqualTo("dunes");
    }

    @Test
    void aChartHasTheUsualPeriodsUnlessItNamesItsOwn() {
        App app = account(widget("ENHANCED_GRAPH", 1, "")).app();
        assertThat(app.json(70, "1·1").path("selectedPeriods"))
                .map(JsonNode::asText)
                .containsExactly("LIVE", "ONE_HOUR", "SIX_HOURS", "N_DAY", "N_WEEK", "N_MONTH", "N_THREE_MONTHS");
    }

    /** No device is online, so each write is stored and answered with 7. */
    private static void store(App app, String... writes) {
        for (String write : writes) {
            app.request(20, write, 7);
        }
    }
}
