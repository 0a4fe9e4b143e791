package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.onPins;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Json;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What devices and apps get back when they ask for stored values. */
class SyncTest extends OnSharedNode {
    @Test
    void aDeviceGetsWidgetsInDashboardOrderAndThenOtherPins() {
        Device device = account(onPin("SLIDER", 7, "V9"), onPin("GAUGE", 3, "V2"), onPin("BUTTON", 5, "V4"))
                .device(0);
        device.write("vw·1·loose", "vw·2·old", "vw·2·new", "vw·9·first");
        assertThat(device.sync("")).containsExactly("vw·9·first", "vw·2·new", "vw·1·loose");
    }

    @Test
    void anAppGetsOtherPinsAndThenWidgets() {
        Account account = account(onPin("SLIDER", 7, "V9"), onPin("GAUGE", 3, "V2"));
        write(account, "vw·2·b", "vw·9·a", "vw·20·loose");
        assertThat(account.app().sync("1")).containsExactly("1-0·vw·20·loose", "1-0·vw·9·a", "1-0·vw·2·b");
        assertThat(account.app().sync("1-1")).isEmpty();
    }

    @Test
    void virtualDigitalAndAnalogPinsAreApart() {
        Device device = account().device(0);
        device.write("vw·3·v", "dw·3·1", "aw·3·512");
        assertThat(device.sync("vr·3")).containsExactly("vw·3·v");
        assertThat(device.sync("dr·3")).containsExactly("dw·3·1");
        assertThat(device.sync("ar·3")).containsExactly("aw·3·512");
    }

    @Test
    void aSyncThatNamesNoProperPinOrDashboardIsRefused() {
        Account account = account();
        Device device = account.device(0);
        for (String body : List.of("vr", "vr·", "vr·x", "vr·256")) {
            device.request(16, body, 2);
        }
        account.app().request(25, "9", 2);
        account.app().request(25, "x", 2);
    }

    @Test
    void aPwmWidgetAnswersAnalogForItsDigitalPin() {
        Account account = account(onPin("SLIDER", 1, "D5", "pwmMode: true"));
        account.app().request(20, "1-0·aw·5·128", 7);
        assertThat(account.app().sync("1")).containsExactly("1-0·aw·5·128");
        assertThat(account.app().json(70, "1·1").path("value").asText()).isEqualTo("128");

        Device device = account.device(0);
        device.expect(20, 1, "pm·5·out");
        assertThat(device.sync("")).containsExactly("aw·5·128");
        assertThat(device.sync("dr·5")).containsExactly("aw·5·128");
    }

    @Test
    void mergedWidgetsAnswerOnceWithAllTheirValues() {
        Account account = account(
                onPins("RGB", 1, List.of("V1", "V1", "V1"), "splitMode: false"),
                onPins("TWO_AXIS_JOYSTICK", 2, List.of("V2", "V2"), "split: false"));
        Device device = write(account, "vw·1·255·128·0", "vw·2·10·20");
        assertThat(device.sync("")).containsExactly("vw·1·255·128·0", "vw·2·10·20");
        assertThat(device.sync("vr·1")).containsExactly("vw·1·255·128·0");
        assertThat(account.app().sync("1")).containsExactly("1-0·vw·1·255·128·0", "1-0·vw·2·10·20");
        assertThat(account.app().json(70, "1·2").findValuesAsText("value"))
                .containsExactly("10\0" + "20", "10\0" + "20");
    }

    @Test
    void splitWidgetsAnswerForEachOfTheirPins() {
        Account account = account(
                onPins("RGB", 1, List.of("V1", "V2", "V3"), "splitMode: true"),
                onPins("TWO_AXIS_JOYSTICK", 2, List.of("V4", "V5"), "split: true"));
        Device device = write(account, "vw·5·y", "vw·4·x", "vw·3·b", "vw·2·g", "vw·1·r");
        assertThat(device.sync("")).containsExactly("vw·1·r", "vw·2·g", "vw·3·b", "vw·4·x", "vw·5·y");
        assertThat(account.app().json(70, "1·1").findValuesAsText("value")).containsExactly("r", "g", "b");
    }

    @Test
    void aTerminalGivesADeviceItsLastLineAndAnAppItsLastTwentyFive() {
        Account account = account(onPin("TERMINAL", 1, "V1"));
        Device device = write(account, numbered("vw·1·line %d", 1, 30));
        assertThat(device.sync("")).containsExactly("vw·1·line 30");
        assertThat(device.sync("vr·1")).containsExactly("vw·1·line 30");
        assertThat(account.app().sync("1")).containsExactly("1-0·vm·1·" + String.join("·", numbered("line %d", 6, 30)));
    }

    @Test
    void clrEmptiesATerminal() {
        Account account = account(onPin("TERMINAL", 1, "V1"));
        Device device = write(account, "vw·1·before", "vw·1·clr");
        assertThat(account.app().sync("1")).isEmpty();
        device.write("vw·1·one", "vw·1·two");
        account.app().drain();
        assertThat(account.app().sync("1")).containsExactly("1-0·vm·1·one·two");
    }

    @Test
    void anAdvancedLcdReplaysItsLastSixCommands() {
        Account account = account(onPins("LCD", 1, List.of("V1", "V1"), "advancedMode: true"));
        write(account, numbered("vw·1·p·0·0·text %d", 1, 8));
        assertThat(account.app().sync("1")).containsExactly(numbered("1-0·vw·1·p·0·0·text %d", 3, 8));
    }

    @Test
    void someWidgetsNeverAnswerADevice() {
        Account account = account(
                onPins("LCD", 1, List.of("V1", "V2"), ""),
                onPin("TABLE", 2, "V3"),
                onPin("MAP", 3, "V4"),
                onPin("VIDEO", 4, "V5"),
                onPin("ACCELEROMETER", 5, "V6"),
                onPin("GPS_STREAMING", 6, "V7"));
        Device device = write(
                account, "vw·1·top", "vw·3·add·1·a·b", "vw·4·1·51.5·0.1·here", "vw·5·x", "vw·6·0·0·9.8", "vw·7·51·0");
        assertThat(device.sync("")).isEmpty();
        assertThat(device.sync("vr·1·2·3·4·5·6·7")).isEmpty();
        assertThat(account.app().sync("1")).contains("1-0·vw·1·top");
    }

    @Test
    void aTableKeepsItsRows() {
        Account account = account(onPin("TABLE", 1, "V1"));
        App app = account.app();
        Device device = write(
                account,
                "vw·1·add·1·Pump·off",
                "vw·1·add·2·Fan·off",
                "vw·1·update·1·Pump·on",
                "vw·1·select·1",
                "vw·1·deselect·2",
                "vw·1·pick·1");
        JsonNode table = app.json(70, "1·1");
        assertThat(table.path("rows"))
                .containsExactly(
                        Json.object("id: 1, name: 'Pump', value: 'on', isSelected: true"),
                        Json.object("id: 2, name: 'Fan', value: 'off', isSelected: false"));
        assertThat(table.path("currentRowIndex").asInt()).isEqualTo(1);

        device.write("vw·1·clr");
        app.drain();
        assertThat(app.json(70, "1·1").has("rows")).isFalse();
    }

    @Test
    void aTableHoldsAHundredRows() {
        Account account = account(onPin("TABLE", 1, "V1"));
        write(account, numbered("vw·1·add·%d·name·value", 1, 120));
        assertThat(account.app().json(70, "1·1").path("rows")).hasSize(100);
    }

    /** Device 0 writes, and the app skips the copies. */
    private static Device write(Account account, String... bodies) {
        Device device = account.device(0);
        device.write(bodies);
        assertThat(account.app().drain()).hasSameSizeAs(bodies);
        return device;
    }

    private static String[] numbered(String format, int first, int last) {
        return IntStream.rangeClosed(first, last).mapToObj(format::formatted).toArray(String[]::new);
    }
}
