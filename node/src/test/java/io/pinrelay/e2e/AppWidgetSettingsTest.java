package io.pinrelay.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.widget;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.options.SelectOption;
import io.pinrelay.e2e.client.Json;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The settings dialog on its own, over a real dashboard. */
class AppWidgetSettingsTest extends OnBrowser {
    private static final String LOAD = """
            async () => {
              const main = document.querySelector("script[src$='main.js']").src;
              for (const path of ["widgets/settings.js", "widgets/catalog.js", "live/board.js"]) {
                Object.assign(window, await import(new URL(path, main)));
              }
              window.board = await openBoard(1);
            }""";

    @Test
    void aFormSaysWhatIsWrongAndKeepsEveryOtherField() {
        load();
        ObjectNode slider = onPin("SLIDER", 1, "V1", "min: 0, max: 255, color: 77, future: {nested: [1]}");
        edit(slider);
        assertThat(field("Device").locator("option")).hasText(new String[] {"Shed", "Tag: All", "Selector: Room"});
        assertThat(field("Pin").locator(":checked")).hasText("V1 · heater");

        field("Label").fill("Lamp");
        field("Pin").selectOption(new SelectOption().setLabel("D5 · PWM"));
        field("Minimum").fill("255");
        field("Red").check();
        button("Save").click();
        assertThat(field("Maximum")).hasAttribute("aria-invalid", "true");
        assertThat(text("It must differ from “Minimum”.")).isVisible();
        assertThat(field("Label")).hasValue("Lamp");
        checkAccessibility();
        shoot("widget-settings");

        field("Maximum").fill("1023");
        assertThat(save()).isEqualTo(slider.setAll(Json.object("""
                label: 'Lamp', pinType: 'DIGITAL', pin: 5, pwmMode: true, min: 255, max: 1023,
                color: -750560001, isDefaultColor: false""")));

        edit(widget("TABS", 2, "tabs: [{id: 0, label: 'A'}, {id: 4, label: 'B'}, {id: 2, label: 'C', icon: 1}]"));
        field("Tabs").fill("C\nRenamed\n\nNew\n");
        assertThat(save().get("tabs"))
                .isEqualTo(Json.object(
                                "tabs: [{id: 2, label: 'C', icon: 1}, {id: 4, label: 'Renamed'}, {id: 5, label: 'New'}]")
                        .get("tabs"));
    }

    @Test
    void everyKindCanBeSetUpAndStored() {
        load();
        var types =
                (List<?>) page().evaluate("kinds.map(({ type }) => type).filter((type) => type !== 'ENHANCED_GRAPH')");
        assertThat(types).hasSizeGreaterThan(20);
        for (Object type : types) {
            page().evaluate(
                            "(type) => void (window.edited = editWidget(newWidget(kindOf(type), board.model), board))",
                            type);
            assertThat(button("Save")).isVisible();
            var pins = page().locator("dialog select[name$='.pin']");
            if (pins.count() > 0) {
                pins.first().selectOption("V7");
            }
            if (type.equals("RGB")) {
                shoot("widget-settings-rgb");
            }
            button("Save").press("Enter");
            assertThat(page().locator("dialog")).hasCount(0);
            page().evaluate("async () => void (await board.addWidget(await edited))");
        }
        assertThat(page().evaluate("board.model.widgets.slice(1).map(({ type }) => type)"))
                .isEqualTo(types);
        assertThat(page().evaluate("board.model.widgets.find(({ type }) => type === 'RGB').pins.map(({ pin }) => pin)"))
                .isEqualTo(List.of(7, 7, 7));
    }

    private void load() {
        String fields = """
                devices: [{id: 0, name: 'Shed', boardType: 'ESP8266', pinNames: {V1: 'heater'}}],
                tags: [{id: 100000, name: 'All', deviceIds: [0]}]""";
        open(account(fields, widget("DEVICE_SELECTOR", 200_000, "label: 'Room', deviceIds: [0]")), "/");
        page().evaluate(LOAD);
    }

    private void edit(JsonNode widget) {
        page().evaluate("(json) => void (window.edited = editWidget(JSON.parse(json), board))", widget.toString());
    }

    private JsonNode save() {
        button("Save").click();
        assertThat(page().locator("dialog")).hasCount(0);
        return Json.parse((String) page().evaluate("edited.then(JSON.stringify)"));
    }
}
