package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Writes, from devices to apps and back. */
class RelayTest extends OnSharedNode {
    @Test
    void everyByteOfAValuePassesUntouched() {
        Account account = account();
        App app = account.app();
        Device device = account.device(0);
        device.ok(17, "buff-in·1024");

        device.send(Frame.of(20, 2, withEveryByte("vw·1·")));
        app.expect(Frame.of(20, 2, withEveryByte("1-0·vw·1·")));
        app.send(Frame.of(20, 3, withEveryByte("1-0·vw·2·")));
        device.expect(Frame.of(20, 3, withEveryByte("vw·2·")));

        device.send(16, 4, "vr·1·2");
        device.expect(Frame.of(20, 4, withEveryByte("vw·1·")));
        device.expect(Frame.of(20, 4, withEveryByte("vw·2·")));
        app.ok(25, "1");
        assertThat(app.drain())
                .containsExactlyInAnyOrder(
                        Frame.of(25, 1111, withEveryByte("1-0·vw·1·")), Frame.of(25, 1111, withEveryByte("1-0·vw·2·")));
    }

    @Test
    void aDeviceWriteReachesEveryAppAsItWasSent() {
        Account account = account();
        List<App> apps = List.of(account.app(), account.anotherApp());
        Device device = account.device(1);
        for (String write : List.of("vw·0·a··b", "vw·255· 1.50 ", "aw·3·1023", "dw·13·0")) {
            device.send(20, 65_535, write);
            apps.forEach(app -> app.expect(20, 65_535, "1-1·" + write));
        }
        device.expectNothing();
    }

    @Test
    void aBurstArrivesWholeAndInOrderBothWays() {
        Account account = account();
        Device device = account.device(0);

        device.send(numbered("vw·1·"));
        device.expectNothing();
        assertThat(account.app().drain()).containsExactly(numbered("1-0·vw·1·"));

        account.app().send(numbered("1-0·vw·2·"));
        account.app().expectNothing();
        assertThat(device.drain()).containsExactly(numbered("vw·2·"));
    }

    @Test
    void writesStayWithinTheirDeviceDashboardAndAccount() {
        Account account = account().with(dashboard("id: 2"));
        Account stranger = account();
        Device addressed = account.device(2, 0);
        List<Device> others = List.of(account.device(1, 0), account.device(2, 1), stranger.device(0));

        account.app().send(20, 2, "2-0·vw·1·5");
        addressed.expect(20, 2, "vw·1·5");
        addressed.write("vw·2·6");
        account.app().expect(20, 2, "2-0·vw·2·6");

        others.forEach(device -> assertThat(device.sync("")).isEmpty());
        stranger.app().expectNothing();
    }

    @Test
    void badDeviceWritesAreRefusedAndLeaveNoTrace() {
        Account account = account();
        Device device = account.device(0);
        for (String body : List.of("", "vw·", "vw·1·", "vw··1", "vw·-1·1", "vw·1.5·1", "vw·4294967297·1")) {
            device.request(20, body, 2);
        }
        device.write("vr·1", "dr·13");
        assertThat(device.sync("")).isEmpty();
        account.app().expectNothing();
    }

    @Test
    void badAppWritesAreRefusedAndLeaveNoTrace() {
        Account account = account();
        App app = account.app();
        Device device = account.device(0);
        app.request(20, "1-0·vw·1", 11);
        for (String body : List.of("9-0·vw·1·5", "x-0·vw·1·5", "1-x·vw·1·5", "1-0·vw·x·5", "1-0·vw·256·5")) {
            app.request(20, body, 2);
        }
        assertThat(device.sync("")).isEmpty();
    }

    @Test
    void anAppMayWriteAnEmptyValue() {
        Account account = account();
        Device device = account.device(0);
        account.app().send(20, 2, "1-0·vw·1·");
        device.expect(20, 2, "vw·1·");
    }

    @Test
    void readsAndWritesToUnknownTargetsAreDroppedSilently() {
        Account account = account();
        App app = account.app();
        App other = account.anotherApp();
        Device device = account.device(0);
        for (String body : List.of("1-0·vr·1", "1-7·vw·1·5", "1-100000·vw·1·5", "1-200000·vw·1·5")) {
            app.send(20, 2, body);
        }
        app.expectNothing();
        other.expectNothing();
        device.expectNothing();
        assertThat(app.sync("1")).isEmpty();
    }

    @Test
    void aWriteToAnOfflineDeviceWaitsForItsSync() {
        Account account = account();
        account.app().request(20, "1-0·vw·1·5", 7);
        assertThat(account.device(0).sync("")).containsExactly("vw·1·5");
    }

    @Test
    void withNotificationsOffAnOfflineDeviceGoesUnmentioned() {
        Account account = account("isNotificationsOff: true");
        account.app().send(20, 2, "1-0·vw·1·5");
        account.app().expectNothing();
        assertThat(account.device(0).sync("")).containsExactly("vw·1·5");
    }

    @Test
    void anInactiveDashboardStoresDeviceWritesAndDropsAppWrites() {
        Account account = inactiveAccount();
        Device device = account.device(0);
        device.write("vw·1·kept");
        account.app().send(20, 2, "1-0·vw·2·dropped");
        account.app().expectNothing();
        assertThat(device.sync("")).containsExactly("vw·1·kept");
    }

    private static Frame[] numbered(String prefix) {
        return IntStream.rangeClosed(1, 5000)
                .mapToObj(i -> Frame.of(20, i, prefix + i))
                .toArray(Frame[]::new);
    }

    private static byte[] withEveryByte(String prefix) {
        var bytes = new ByteArrayOutputStream();
        bytes.writeBytes(prefix.replace('·', '\0').getBytes(UTF_8));
        IntStream.range(0, 256).forEach(i -> bytes.write(255 - i));
        return bytes.toByteArray();
    }
}
