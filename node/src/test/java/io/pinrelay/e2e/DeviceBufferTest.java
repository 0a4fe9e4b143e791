package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.onPin;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Firmware disconnects on a frame larger than the buffer that it announced, so none is ever sent. */
class DeviceBufferTest extends OnSharedNode {
    @ParameterizedTest
    @CsvSource({", 250", "ver·0.6.1, 245", "ver·0.6.1·buff-in·64, 59", "mcu·1.0·buff-in·4096, 4091"})
    void aWriteThatDoesNotFitIsStoredButNotSent(String info, int largestBody) {
        Account account = account();
        App app = account.app();
        Device device = account.device(0);
        if (info != null) {
            device.ok(17, info);
        }
        app.send(20, 2, "1-0·" + writeOf(largestBody));
        device.expect(20, 2, writeOf(largestBody));

        app.request(20, "1-0·" + writeOf(largestBody + 1), 7);
        device.expectNothing();
        assertThat(app.sync("1")).containsExactly("1-0·" + writeOf(largestBody + 1));
    }

    @Test
    void bytesCountNotCharacters() {
        Account account = account();
        Device device = withBuffer(account.device(0), 64);
        account.app().send(20, 2, "1-0·vw·1·" + "☀".repeat(18));
        device.expect(20, 2, "vw·1·" + "☀".repeat(18));
        account.app().request(20, "1-0·vw·1·" + "☀".repeat(19), 7);
        device.expectNothing();
    }

    @Test
    void eachConnectionHasItsOwnBuffer() {
        Account account = account();
        Device small = withBuffer(account.device(0), 64);
        Device large = withBuffer(account.device(0), 1024);
        account.app().send(20, 2, "1-0·" + writeOf(500));
        large.expect(20, 2, writeOf(500));
        small.expectNothing();
        account.app().expectNothing();
    }

    @Test
    void syncSkipsWhatDoesNotFit() {
        Device device = withBuffer(account().device(0), 64);
        device.write(writeOf(60), "vw·2·small");
        assertThat(device.sync("")).containsExactly("vw·2·small");
        assertThat(device.sync("vr·1·2")).containsExactly("vw·2·small");
    }

    @Test
    void theBridgeSkipsWhatDoesNotFit() {
        Account account = account();
        Device source = account.device(0);
        Device target = withBuffer(account.device(1), 64);
        source.ok(15, "7·i·" + account.token(1));
        source.send(Frame.of(15, 2, "7·" + writeOf(60)), Frame.of(15, 3, "7·" + writeOf(59)));
        target.expect(15, 3, writeOf(59));
    }

    @Test
    void pinModesNeverExceedIt() {
        Account account = account(IntStream.range(10, 60)
                .mapToObj(pin -> onPin("BUTTON", pin, "D" + pin))
                .toArray(ObjectNode[]::new));
        Device device = account.device(0);
        assertThat(device.drain()).noneMatch(frame -> frame.bytes().length > 250);

        withBuffer(device, 64);
        account.app().activate(1);
        assertThat(device.drain()).noneMatch(frame -> frame.bytes().length > 59);

        withBuffer(device, 1024);
        account.app().activate(1);
        assertThat(device.receive().text()).startsWith("pm·10·out·").endsWith("·59·out");
    }

    @Test
    void answersAboutTheTimeNeverExceedIt() {
        Device device = withBuffer(account().device(0), 24);
        device.send(Frame.of(17, 2, "utc·iso"), Frame.of(17, 3, "utc·tz"));
        assertThat(device.drain()).containsExactly(Frame.of(17, 3, "utc·tz·0·0"));
    }

    private static Device withBuffer(Device device, int bytes) {
        device.ok(17, "ver·0.6.1·buff-in·" + bytes);
        return device;
    }

    private static String writeOf(int bytes) {
        return "vw·1·" + "x".repeat(bytes - 5);
    }
}
