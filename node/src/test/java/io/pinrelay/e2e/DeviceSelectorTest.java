package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.widget;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DeviceSelectorTest extends OnSharedNode {
    private App app;
    private Device first;
    private Device second;

    @BeforeEach
    void aimASliderAtASelector() {
        Account account = account(
                widget("DEVICE_SELECTOR", 200_000, "deviceIds: [0, 1], value: 0"),
                onPin("SLIDER", 1, "V1", "deviceId: 200000"));
        app = account.app();
        first = account.device(0);
        second = account.device(1);
    }

    @Test
    void aWriteGoesToTheChosenDevice() {
        app.send(20, 2, "1-200000·vw·1·10");
        first.expect(20, 2, "vw·1·10");

        app.ok(20, "1·vu·200000·1");
        app.send(20, 3, "1-200000·vw·1·20");
        second.expect(20, 3, "vw·1·20");

        assertThat(first.sync("")).containsExactly("vw·1·10");
        assertThat(second.sync("")).containsExactly("vw·1·20");
    }

    @Test
    void switchingSyncsTheNewDeviceAndIsRemembered() {
        writeToBoth();
        app.ok(20, "1·vu·200000·1");
        assertThat(app.drain()).containsExactly(Frame.of(25, 1111, "1-1·vw·1·20"));
        assertThat(app.json(70, "1·200000").get("value").numberValue()).isEqualTo(1);
    }

    @Test
    void updatingAWidgetKeepsTheValuesOfEveryDevice() {
        writeToBoth();
        app.ok(34, "1·" + onPin("SLIDER", 1, "V1", "deviceId: 200000, label: 'Renamed'"));
        assertThat(first.sync("vr·1")).containsExactly("vw·1·10");
        assertThat(second.sync("vr·1")).containsExactly("vw·1·20");
    }

    @Test
    void deletingAWidgetTakesTheValuesOfEveryDevice() {
        writeToBoth();
        app.ok(35, "1·1");
        assertThat(first.sync("")).isEmpty();
        assertThat(second.sync("")).isEmpty();
    }

    private void writeToBoth() {
        first.write("vw·1·10");
        app.expect(20, 2, "1-0·vw·1·10");
        second.write("vw·1·20");
        app.expect(20, 2, "1-1·vw·1·20");
    }
}
