package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.widget;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Displays with a frequency. Each test sets up while inactive, so that no poll can come before it looks. */
class PollingTest extends OnSharedNode {
    @Test
    void eachDisplayIsPolledAtItsOwnFrequency() {
        Account account = inactiveAccount(
                onPin("GAUGE", 1, "V1", "frequency: 1000"),
                onPin("LEVEL_DISPLAY", 2, "V2", "frequency: 3000"),
                onPin("GAUGE", 3, "V3", "frequency: 0"),
                onPin("SLIDER", 4, "V4", "frequency: 1000"));
        Device device = account.device(0);
        node.advanceSeconds(1);
        account.app().activate(1);

        assertThat(nextPolls(device)).containsExactlyInAnyOrder("vr·1", "vr·2");
        for (int second = 1; second <= 3; second++) {
            node.advanceSeconds(1);
            assertThat(nextPolls(device)).hasSameElementsAs(second < 3 ? List.of("vr·1") : List.of("vr·1", "vr·2"));
        }
    }

    @Test
    void physicalPinsAreReadToo() {
        Account account = inactiveAccount(
                onPin("GAUGE", 1, "A0", "frequency: 5000"), onPin("DIGIT4_DISPLAY", 2, "D4", "frequency: 5000"));
        Device device = account.device(0);
        account.app().activate(1);
        device.expect(20, 1, "pm·0·in·4·in");
        node.advanceSeconds(1);
        assertThat(nextPolls(device)).containsExactlyInAnyOrder("ar·0", "dr·4");
    }

    @Test
    void anInactiveDashboardIsNotPolled() {
        Account account = inactiveAccount(onPin("GAUGE", 1, "V1", "frequency: 1000"))
                .withInactive(dashboard("id: 2", onPin("GAUGE", 1, "V1", "frequency: 5000")));
        Device inactive = account.device(1, 0);
        Device active = account.device(2, 0);
        account.app().activate(2);
        node.advanceSeconds(1);
        assertThat(nextPolls(active)).containsExactly("vr·1");
        inactive.expectNothing();
    }

    @Test
    void nothingIsPolledWhileNoAppIsConnected() {
        Account account = account(onPin("GAUGE", 1, "V1", "frequency: 1000"));
        account.app().hangUp();
        Device device = account.device(0);
        Device witness = account.device(1);
        witness.ok(17, "h-beat·1");
        node.advanceSeconds(4);
        witness.expectClosed();
        device.expectNothing();

        account.anotherApp();
        node.advanceSeconds(1);
        device.expect(20, 7778, "vr·1");
    }

    @Test
    void pollingFollowsEditsAndTheDeviceSelector() {
        Account account = account(widget("DEVICE_SELECTOR", 200_000, "deviceIds: [0, 1], value: 1"));
        Device other = account.device(0);
        Device selected = account.device(1);
        account.app().ok(33, "1·" + onPin("GAUGE", 1, "V1", "frequency: 5000, deviceId: 200000"));
        node.advanceSeconds(1);
        assertThat(nextPolls(selected)).containsExactly("vr·1");
        other.expectNothing();
    }

    /** Waits for a round of polling, and returns all of it. */
    private static List<String> nextPolls(Device device) {
        var frames = new ArrayList<>(List.of(device.receive()));
        frames.addAll(device.drain());
        assertThat(frames).allMatch(frame -> frame.command() == 20 && frame.id() == 7778);
        return frames.stream().map(Frame::text).toList();
    }
}
