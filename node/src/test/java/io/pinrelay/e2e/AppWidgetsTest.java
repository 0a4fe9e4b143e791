package io.pinrelay.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static com.microsoft.playwright.options.AriaRole.CHECKBOX;
import static com.microsoft.playwright.options.AriaRole.COMBOBOX;
import static com.microsoft.playwright.options.AriaRole.IMG;
import static com.microsoft.playwright.options.AriaRole.LOG;
import static com.microsoft.playwright.options.AriaRole.METER;
import static com.microsoft.playwright.options.AriaRole.SWITCH;
import static com.microsoft.playwright.options.AriaRole.TEXTBOX;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.onPins;
import static io.pinrelay.e2e.client.Dashboards.widget;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.SelectOption;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Device;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each widget against a device: what it sends, and what it makes of the device's writes and properties. */
class AppWidgetsTest extends OnBrowser implements AmongWidgets {
    private static final String HOSTILE = "<img src=x onerror=alert(1)>$&";

    private Account account;
    private Device device;

    private static ObjectNode[] everyWidget() {
        return new ObjectNode[] {
            at("Horn", 0, 0, 2, 1, onPin("BUTTON", 1, "D4", "pushMode: true, min: 0, max: 1")),
            at("Fan", 2, 0, 2, 1, onPin("SWITCH", 2, "V2", "min: 10, max: 20")),
            at("Pump", 4, 0, 4, 1, onPin("STYLED_BUTTON", 3, "V3", """
                    edge: 'PILL', onButtonState: {text: 'Running', textColor: -1, backgroundColor: 600084223}""")),
            at("Lamp", 0, 1, 8, 1, onPin("SLIDER", 4, "D5", """
                    pwmMode: true, max: 1023, sendOnReleaseOn: true, color: -65281""")),
            at("Heat", 0, 2, 4, 1, onPin("STEP", 5, "V5", "max: 0.3, step: 0.1, isLoopOn: true")),
            at("Mode", 4, 2, 4, 1, onPin("MENU", 6, "V6", "labels: ['Off', 'Eco', 'Boost']")),
            at("Speed", 0, 3, 4, 1, onPin("SEGMENTED_CONTROL", 7, "V7", "labels: ['Slow', 'Fast']")),
            at("Note", 4, 3, 4, 1, onPin("TEXT_INPUT", 8, "V8", "hint: 'A message'")),
            at("Target", 0, 4, 4, 1, onPin("NUMBER_INPUT", 9, "V9", "min: 5, max: 30, step: 0.5, suffix: '°C'")),
            at("Watering", 4, 4, 4, 1, onPin("TIME_INPUT", 10, "V10", """
                    isStartStopAllowed: true, isDayOfWeekAllowed: true, isSunsetSunriseAllowed: true,
                    tzName: 'Asia/Kolkata'""")),
            at("Strip", 0, 5, 4, 2, onPins("RGB", 11, List.of("V11", "V11", "V11"), "splitMode: false")),
            at("Drive", 4, 5, 4, 2, onPins("TWO_AXIS_JOYSTICK", 12, List.of("V12", "V13"), """
                    split: true, autoReturnOn: true""")),
            at("Blind", 0, 7, 2, 2, onPin("VERTICAL_SLIDER", 14, "V14", "max: 1, maximumFractionDigits: 2")),
            at("Nudge", 2, 7, 2, 2, onPin("VERTICAL_STEP", 15, "V15", "step: 5, isSendStep: true, isArrowsOn: true")),
            at("Air", 4, 7, 4, 2, onPin("GAUGE", 16, "V16", """
                    min: -10, max: 50, valueFormatting: '/pin.#/ °C', color: 600084223""")),
            at("Power", 0, 9, 4, 1, onPin("LABELED_VALUE_DISPLAY", 17, "V17", "valueFormatting: '/pin.##/ W'")),
            at("Soil", 4, 9, 2, 1, onPin("DIGIT4_DISPLAY", 18, "V18", "rangeMappingOn: true, max: 100, color: -1")),
            at("Alarm", 6, 9, 2, 1, onPin("LED", 19, "V19", "color: -750560001")),
            at("Tank", 0, 10, 6, 1, onPin("LEVEL_DISPLAY", 20, "V20", "max: 100, color: 255")),
            at("Well", 6, 10, 2, 2, onPin("VERTICAL_LEVEL_DISPLAY", 21, "V20", "max: 200")),
            at("Status", 0, 11, 6, 1, onPins("LCD", 22, List.of("V22", "V23"), """
                    textFormatLine1: 'In /pin0.#/ C', textFormatLine2: 'Door /pin1/'""")),
            at("Screen", 0, 12, 8, 2, onPins("LCD", 24, List.of("V24", "V24"), "advancedMode: true")),
            at("Console", 0, 14, 8, 3, onPin("TERMINAL", 25, "V25", """
                    terminalInputOn: true, autoScrollOn: true, attachNewLine: true""")),
            at("Jobs", 0, 17, 8, 2, onPin("TABLE", 26, "V26", "isClickableRows: true")),
            at("Room", 0, 19, 4, 1, widget("DEVICE_SELECTOR", 200_000, "deviceIds: [0, 1], value: 0")),
            at("Chosen", 4, 19, 2, 1, onPin("DIGIT4_DISPLAY", 27, "V27", "deviceId: 200000")),
            at("Radio", 6, 19, 2, 1, onPin("PLAYER", 28, "V28"))
        };
    }

    @Test
    void everyWidgetShowsWhatTheDeviceWrites() {
        openEveryWidget();
        shows("Power", "–");
        shoot("widgets-empty");
        connect();
        device.write("dw·4·1", "vw·2·20", "vw·3·1", "aw·5·700", "vw·5·0.2", "vw·6·2", "vw·7·1", "vw·8·Grüße");
        device.write("vw·9·21.5", "vw·10·25200·ss·Europe/Berlin·1,3·3600", "vw·11·255·128·0", "vw·12·10", "vw·13·200");
        device.write("vw·14·0.25", "vw·16·23.46", "vw·17·12.6789", "vw·18·1023", "vw·19·255", "vw·20·70");
        device.write(
                "vw·22·19.96", "vw·23·open", "vw·24·p·0·0·gone", "vw·24·clr", "vw·24·p·2·1·Hello", "vw·24·p·2·1·J");
        device.write(
                "vw·25·Booting\r\n", "vw·25·Wi-Fi ", "vw·25·up\r\n", "vw·26·add·1·Fan·on", "vw·26·add·7·Vent·shut");
        device.write("vw·26·update·7·Vent·open", "vw·26·deselect·1", "vw·26·pick·7", "vw·27·first", "vw·28·play");

        shows("Radio", "Player play");
        assertThat(button("Horn")).hasAttribute("aria-pressed", "true");
        assertThat(role(SWITCH, "Fan")).isChecked();
        shows("Pump", "Running");
        assertThat(slider("Lamp")).hasValue("700");
        shows("Heat", "0.2");
        assertThat(role(COMBOBOX, "Mode").locator(":checked")).hasText("Eco");
        assertThat(button("Slow")).hasAttribute("aria-pressed", "true");
        assertThat(role(TEXTBOX, "Note")).hasValue("Grüße");
        assertThat(role(TEXTBOX, "Target")).hasValue("21.5");
        shows("Watering", "Watering: 07:00–Sunset Mon Wed");
        assertThat(role(IMG, "#ff8000")).isVisible();
        assertThat(slider("Drive X")).hasValue("10");
        assertThat(slider("Drive Y")).hasValue("200");
        shows("Blind", "0.25");
        assertThat(role(METER, "Air")).hasAttribute("aria-valuetext", "23.5 °C");
        shows("Power", "12.68 W");
        shows("Soil", "100");
        assertThat(role(IMG, "Alarm: on")).isVisible();
        assertThat(role(METER, "Tank")).hasAttribute("aria-valuenow", "70");
        assertThat(role(METER, "Well")).hasAttribute("style", "--share: 0.35;");
        assertThat(tile("Status").locator(".lcd > *")).hasText(new String[] {"In 20.0 C", "Door open"});
        assertThat(tile("Screen").locator(".lcd > *").allTextContents())
                .containsExactly(" ".repeat(16), "  Jello         ");
        assertThat(role(LOG, "Console").innerText()).isEqualToIgnoringNewLines("BootingWi-Fi up");
        assertThat(role(CHECKBOX, "Fan")).not().isChecked();
        assertThat(tile("Jobs").locator("[aria-current]")).hasText("Vent open");
        shows("Chosen", "first");
        checkAccessibility();
        shoot("widgets");

        account.device(1).write("vw·27·second");
        role(COMBOBOX, "Room").selectOption(new SelectOption().setLabel("Dev1"));
        shows("Chosen", "second");

        device.write("vw·19·127", "vw·16·nan", "vw·17·no sensor", "vw·20·empty", "vw·6·9");
        assertThat(role(COMBOBOX, "Mode").locator(":checked")).hasText("Choose");
        assertThat(role(IMG, "Alarm: 50%")).isVisible();
        assertThat(tile("Air").locator(".fitted")).hasText("NaN");
        shows("Power", "no sensor W");
        shows("Tank", "empty");
    }

    @Test
    void everyControlSendsWhatFirmwareExpects() {
        openEveryWidget();
        connect();

        button("Horn").press("Space");
        gets("dw·4·1", "dw·4·0");
        role(SWITCH, "Fan").click();
        role(SWITCH, "Fan").click();
        gets("vw·2·20", "vw·2·10");
        button("Pump").click();
        gets("vw·3·1");
        slider("Lamp").press("End");
        gets("aw·5·1023");
        slider("Blind").press("ArrowUp");
        gets("vw·14·0.01");
        for (String value : List.of("0.1", "0.2", "0.3", "0")) {
            button("Increase Heat").click();
            gets("vw·5·" + value);
        }
        button("Decrease Nudge").click();
        gets("vw·15·-5");
        role(COMBOBOX, "Mode").selectOption(new SelectOption().setLabel("Off"));
        button("Fast").click();
        gets("vw·6·1", "vw·7·2");
        enter("Note", "Grüße");
        gets("vw·8·Grüße");

        enter("Target", "31");
        assertThat(tile("Target")).containsText("From 5 to 30");
        enter("Target", "21,5");
        gets("vw·9·21.5");
        button("Increase Target").click();
        gets("vw·9·22");

        tile("Watering").locator("button").click();
        field("Start").fill("06:30");
        field("Stop at").selectOption("ss");
        field("Sun").uncheck();
        checkAccessibility();
        shoot("widget-time");
        button("Send").click();
        gets("vw·10·23400·ss·Asia/Kolkata·1,2,3,4,5,6·19800");

        slider("Strip hue").fill("120");
        gets("vw·11·0·255·0");
        slider("Drive X").press("ArrowUp");
        gets("vw·12·128", "vw·13·153", "vw·12·128", "vw·13·128");
        pressOn(tile("Drive").locator(".pad"), 0.9, 0.1);
        gets("vw·12·255", "vw·13·255");
        page().mouse().up();
        gets("vw·12·128", "vw·13·128");

        enter("Send to Console", "help");
        gets("vw·25·help\n");
        assertThat(role(LOG, "Console")).hasText("> help");
        device.write("vw·26·add·7·Vent·shut");
        role(CHECKBOX, "Vent").click();
        gets("vw·26·deselect·7");
    }

    @Test
    void aHandIsNotOverruledAndAPushButtonAlwaysLetsGo() {
        openEveryWidget();
        connect();

        pressOn(button("Horn"), 0.5, 0.5);
        gets("dw·4·1");
        page().mouse().move(1, 1);
        page().mouse().up();
        gets("dw·4·0");
        pressOn(button("Horn"), 0.5, 0.5);
        gets("dw·4·1");
        page().evaluate("document.dispatchEvent(new Event('visibilitychange'))");
        gets("dw·4·0");
        page().mouse().up();

        pressOn(slider("Lamp"), 0.995, 0.5);
        device.write("aw·5·3", "vw·17·1");
        shows("Power", "1.00 W");
        assertThat(slider("Lamp")).hasValue("1023");
        device.expectNothing();
        page().mouse().up();
        gets("aw·5·1023");

        role(TEXTBOX, "Note").fill("half");
        device.write("vw·8·from the device", "vw·17·2");
        shows("Power", "2.00 W");
        assertThat(role(TEXTBOX, "Note")).hasValue("half");
        role(TEXTBOX, "Note").press("Escape");
        assertThat(role(TEXTBOX, "Note")).hasValue("from the device");

        pressOn(button("Horn"), 0.5, 0.5);
        gets("dw·4·1");
        page().evaluate("location.hash = '/'");
        gets("dw·4·0");
    }

    @Test
    void aTouchThatReachesNoDeviceShowsOnItsWidget() {
        browsers.phone(endpoint);
        openEveryWidget();

        button("Pump").tap();
        assertThat(tile("Pump")).containsText("Not delivered");
        checkAccessibility();
        connect();
        button("Pump").tap();
        gets("vw·3·0");
        assertThat(tile("Pump")).not().containsText("Not delivered");
        button("Horn").tap();
        gets("dw·4·1", "dw·4·0");
        slider("Lamp").tap();
        assertThat(device.receive().text()).matches("aw·5·5\\d\\d");
    }

    @Test
    void propertiesTakeEffectAndHostileTextStaysText() {
        openEveryWidget();
        connect();

        Stream.of(
                        "17·label·" + HOSTILE,
                        "6·labels·Plain·" + HOSTILE,
                        "7·labels·" + HOSTILE,
                        "3·offLabel·" + HOSTILE,
                        "16·min·20",
                        "16·max·40",
                        "16·color·#000080",
                        "19·color·#00FF00")
                .forEach(property -> device.ok(19, property));
        device.write("vw·6·2", "vw·16·30", "vw·26·add·1·" + HOSTILE + "·" + HOSTILE);
        Stream.of(17, 23, 25, 28).forEach(pin -> device.write("vw·" + pin + "·" + HOSTILE));

        shows("Radio", "Player " + HOSTILE);
        shows(HOSTILE, HOSTILE + " W");
        assertThat(role(COMBOBOX, "Mode").locator(":checked")).hasText(HOSTILE);
        for (String name : List.of("Speed", "Pump", "Status", "Console", "Jobs")) {
            assertThat(tile(name)).containsText(HOSTILE);
        }
        assertThat(page().locator("widget-view img")).hasCount(0);
        assertThat(role(METER, "Air")).hasAttribute("style", "--share: 0.5;");
        assertThat(tile("Air").locator(".filled")).hasCSS("stroke", "rgb(0, 0, 128)");
        assertThat(tile("Alarm")).hasCSS("--glow", "#00ff00");

        page().evaluate("document.documentElement.dataset.theme = 'dark'");
        assertThat(tile("Air").locator(".filled")).not().hasCSS("stroke", "rgb(0, 0, 128)");
        checkAccessibility();
    }

    private static ObjectNode at(String label, int x, int y, int width, int height, ObjectNode widget) {
        return widget.put("label", label)
                .put("x", x)
                .put("y", y)
                .put("width", width)
                .put("height", height);
    }

    private void openEveryWidget() {
        account = account(everyWidget());
        account.app().close();
        open(account, "/dashboards/1");
        assertThat(page().locator(".face:has(*)")).hasCount(everyWidget().length);
    }

    /** The device's first frame is the modes of its pins. */
    private void connect() {
        device = account.device(0);
        assertThat(device.receive().text()).startsWith("pm·");
    }

    private void gets(String... writes) {
        for (String write : writes) {
            assertThat(device.receive().text()).isEqualTo(write);
        }
        device.expectNothing();
    }

    private void enter(String name, String text) {
        role(TEXTBOX, name).fill(text);
        role(TEXTBOX, name).press("Enter");
    }

    /** Puts the mouse down at these shares of its width and height, and leaves it down. */
    private void pressOn(Locator control, double across, double down) {
        control.scrollIntoViewIfNeeded();
        settle();
        BoundingBox box = control.boundingBox();
        page().mouse().move(box.x + across * box.width, box.y + down * box.height);
        page().mouse().down();
    }
}
