package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.onPin;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.e2e.client.Json;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PropertyTest extends OnSharedNode {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            BUTTON                | onLabel·Läuft              | onLabel: 'Läuft'
            SLIDER                | isDisabled·1               | isDisabled: true
            GAUGE                 | isHidden·false             | isHidden: false
            GAUGE                 | color·#23C48E              | color: 600084223
            MENU                  | labels·One·Two·Three       | labels: ['One', 'Two', 'Three']
            SLIDER                | max·99.5                   | max: 99.5
            STEP                  | step·0.5                   | step: 0.5
            SLIDER                | maximumFractionDigits·2    | maximumFractionDigits: 2
            LABELED_VALUE_DISPLAY | valueFormatting·/pin/ %    | valueFormatting: '/pin/ %'
            IMAGE                 | urls·a.png·b.png           | urls: ['a.png', 'b.png']
            """)
    void aPropertyIsForwardedAndStoredWithItsType(String type, String property, String field) {
        Account account = account(onPin(type, 1, "V1"));
        Device device = account.device(0);
        device.send(19, 2, "1·" + property);
        device.expectStatus(2, 200);
        account.app().expect(19, 2, "1-0·1·" + property);
        assertThat(account.app().json(70, "1·1").properties())
                .containsAll(Json.object(field).properties());
    }

    @Test
    void itGoesToEveryWidgetOfThatVirtualPinAndNoOther() {
        Account account = account(
                onPin("BUTTON", 1, "V1", "label: 'old'"),
                onPin("LED", 2, "V1", "label: 'old'"),
                onPin("LED", 3, "V2", "label: 'old'"),
                onPin("LED", 4, "V1", "label: 'old', deviceId: 1"),
                onPin("LED", 5, "D1", "label: 'old'"));
        Device device = account.device(0);
        device.expect(20, 1, "pm·1·in");
        device.ok(19, "1·label·new");
        account.app().drain();
        assertThat(account.app().load("1").findValuesAsText("label"))
                .containsExactly("new", "new", "old", "old", "old");
    }

    @Test
    void withoutAWidgetItComesInTheAppSyncButNotInTheDevices() {
        Account account = account();
        App app = account.app();
        Device device = account.device(0);
        device.ok(19, "30·label·old");
        device.ok(19, "30·label·Pump");
        device.ok(19, "30·color·#FF0000");
        assertThat(app.drain()).hasSize(3);

        app.ok(25, "1");
        assertThat(app.drain())
                .containsExactlyInAnyOrder(
                        Frame.of(19, 1111, "1-0·30·label·Pump"), Frame.of(19, 1111, "1-0·30·color·#FF0000"));
        assertThat(device.sync("")).isEmpty();
    }

    @Test
    void everyKnownNameIsAccepted() {
        Device device = account().device(0);
        for (String name : List.of("color", "onColor", "offColor", "onBackColor", "offBackColor")) {
            device.ok(19, "1·" + name + "·#00FF00");
        }
        for (String name :
                List.of("label", "onLabel", "offLabel", "labels", "url", "urls", "valueFormatting", "suffix")) {
            device.ok(19, "1·" + name + "·text");
        }
        for (String name : List.of("min", "max", "step", "maximumFractionDigits", "opacity", "scale", "rotation")) {
            device.ok(19, "1·" + name + "·1");
        }
        device.ok(19, "1·isOnPlay·true");
    }

    @Test
    void badPropertiesAreRefusedAndNotForwarded() {
        Account account = account(onPin("BUTTON", 1, "V1"));
        Device device = account.device(0);
        for (String body : List.of("1", "1·label", "1·type·LED", "1·deviceId·1")) {
            device.request(19, body, 11);
        }
        device.request(19, "x·label·Pump", 2);
        device.request(19, "256·label·Pump", 2);
        account.app().expectNothing();
    }

    @Test
    void onAnInactiveDashboardItIsDroppedWithoutAReply() {
        Account account = inactiveAccount(onPin("BUTTON", 1, "V1", "label: 'old'"));
        Device device = account.device(0);
        device.send(19, 2, "1·label·new");
        device.expectNothing();
        assertThat(account.app().json(70, "1·1").path("label").asText()).isEqualTo("old");
    }

    @Test
    void anAppSetsPropertiesByWidgetId() {
        App app = account(onPin("BUTTON", 7, "V1")).app();
        app.ok(19, "1·7·label·Pump");
        assertThat(app.json(70, "1·7").path("label").asText()).isEqualTo("Pump");
        app.request(19, "1·7·nonsense·1", 11);
        app.request(19, "1·7·labels·a·b", 11);
        app.request(19, "1·8·label·Pump", 2);
    }
}
