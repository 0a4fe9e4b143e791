package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.onPin;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import java.io.IOException;
import java.net.Socket;
import java.util.Arrays;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeviceLoginTest extends OnSharedNode {
    @Test
    void whiteSpaceAroundTheTokenIsTrimmed() {
        Account account = account();
        closing(endpoint.device()).login(" " + account.token(0) + "\r\n");
        account.app().expect(4, 1, "1-0");
    }

    @Test
    void aWrongTokenLeavesTheSocketOpenForAnotherTry() {
        String token = account().token(0);
        Device device = closing(endpoint.device());
        device.request(29, token.toLowerCase(Locale.ROOT), 9);
        device.request(29, token.substring(1), 9);
        device.request(29, "", 9);
        device.ok(29, token);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 29})
    void overTlsALoginMayHaveAnyIdAndLength(int command) {
        Account account = account();
        Device device = closing(endpoint.tlsDevice());
        device.send(command, 513, account.token(0) + " ");
        device.expectStatus(513, 200);
        account.app().expect(4, 513, "1-0");
    }

    @Test
    void aSecondLoginDoesNotChangeWhoTheDeviceIs() {
        Account account = account();
        Device device = account.device(0);
        device.request(29, account.token(1), 4);
        device.write("vw·1·5");
        account.app().expect(20, 2, "1-0·vw·1·5");
    }

    @Test
    void twoConnectionsOfOneTokenBothGetWritesButNotEachOthers() {
        Account account = account();
        Device first = account.device(0);
        Device second = account.device(0);

        account.app().send(20, 5, "1-0·vw·1·on");
        first.expect(20, 5, "vw·1·on");
        second.expect(20, 5, "vw·1·on");

        first.write("vw·2·7");
        account.app().expect(20, 2, "1-0·vw·2·7");
        second.expectNothing();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void framesSentBehindTheLoginAreHandledInOrder(boolean tls) {
        Account account = account();
        Device device = closing(tls ? endpoint.tlsDevice() : endpoint.device());
        String longerThanALoginMayBe = "x".repeat(2000);
        device.send(
                Frame.of(29, 1, account.token(0)),
                Frame.of(17, 2, "ver·0.6.1·h-beat·10"),
                Frame.of(20, 3, "vw·1·5"),
                Frame.of(20, 4, "vw·2·" + longerThanALoginMayBe),
                Frame.of(16, 5, "vr·1"));

        device.expectStatus(1, 200);
        device.expectStatus(2, 200);
        device.expect(20, 5, "vw·1·5");
        App app = account.app();
        app.expect(4, 1, "1-0");
        app.expect(20, 3, "1-0·vw·1·5");
        app.expect(20, 4, "1-0·vw·2·" + longerThanALoginMayBe);
    }

    @Test
    void aWriteSentBehindAWrongLoginClosesTheConnection() {
        account();
        Device device = closing(endpoint.device());
        device.send(Frame.of(29, 1, "A".repeat(32)), Frame.of(20, 2, "vw·1·5"));
        device.expectStatus(1, 9);
        device.expectClosed();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void framesMayArriveAByteAtATime(boolean tls) {
        Account account = account();
        Device device = closing(tls ? endpoint.tlsDevice() : endpoint.device());
        for (byte b : device.encode(Frame.of(2, 1, account.token(0)), Frame.of(20, 2, "vw·1·5"))) {
            device.sendBytes(new byte[] {b});
        }
        device.expectStatus(1, 200);
        account.app().expect(4, 1, "1-0");
        account.app().expect(20, 2, "1-0·vw·1·5");
    }

    /** One of the Python libraries reconnects for ever when they come apart. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theLoginReplyAndThePinModesArriveInOneRead(boolean tls) throws IOException {
        Account account = account(onPin("BUTTON", 1, "D13"));
        for (int attempt = 0; attempt < 10; attempt++) {
            try (Socket socket = tls ? endpoint.tlsSocket() : endpoint.plainSocket()) {
                var device = new Device(socket);
                device.send(29, 1, account.token(0));
                byte[] buffer = new byte[256];
                int length = socket.getInputStream().read(buffer);
                assertThat(Arrays.copyOf(buffer, length))
                        .isEqualTo(device.encode(Frame.response(1, 200), Frame.of(20, 1, "pm·13·out")));
            }
        }
    }

    @Test
    void pinModesFollowWidgetOrderAndNoValueIsPushed() {
        Account account = account(
                onPin("LED", 9, "D7"),
                onPin("SLIDER", 1, "D5", "pwmMode: true, value: '128'"),
                onPin("BUTTON", 2, "D4", "deviceId: 1"),
                onPin("BUTTON", 3, "V1", "value: '1'"),
                onPin("BUTTON", 4, "D0", "pin: -1"),
                onPin("LABELED_VALUE_DISPLAY", 5, "A0"));
        assertThat(account.device(0).drain()).containsExactly(Frame.of(20, 1, "pm·7·in·5·out·0·in"));
        assertThat(account.device(1).drain()).containsExactly(Frame.of(20, 1, "pm·4·out"));
    }

    @Test
    void pinModesWaitForActivationAndComeWithEachOne() {
        Account account = inactiveAccount(onPin("BUTTON", 1, "D13"));
        Device device = account.device(0);
        device.expectNothing();
        for (int i = 0; i < 2; i++) {
            account.app().activate(1);
            assertThat(device.drain()).containsExactly(Frame.of(20, 1, "pm·13·out"));
        }
    }

    /** Nearly every client library disconnects on id 0. */
    @Test
    void aDeviceNeverReceivesIdZero() {
        Account account = account();
        Device other = account.device(1);
        other.ok(15, "7·i·" + account.token(0));
        Device device = closing(endpoint.device());

        device.send(29, 0, account.token(0));
        expectWithAnotherId(device, Frame.response(0, 200));
        device.send(6, 0, "");
        expectWithAnotherId(device, Frame.response(0, 200));
        device.send(20, 0, "vw");
        expectWithAnotherId(device, Frame.response(0, 2));
        account.app().send(20, 0, "1-0·vw·1·5");
        expectWithAnotherId(device, Frame.of(20, 0, "vw·1·5"));
        device.send(16, 0, "vr·1");
        expectWithAnotherId(device, Frame.of(20, 0, "vw·1·5"));
        other.send(15, 0, "7·vw·2·6");
        expectWithAnotherId(device, Frame.of(15, 0, "vw·2·6"));
    }

    @Test
    void unknownCommandsAreIgnoredBelowOneHundredAndCloseFromThere() {
        Device device = account().device(0);
        device.send(Frame.response(2, 200), Frame.of(99, 3, "what·ever"), Frame.of(24, 4, ""), Frame.of(45, 5, "1"));
        device.expectNothing();
        device.send(100, 6, "");
        device.expectClosed();
    }

    private static void expectWithAnotherId(Device device, Frame expected) {
        Frame frame = device.receive();
        assertThat(frame.id()).as("the id of %s", frame).isNotZero();
        assertThat(frame).usingRecursiveComparison().ignoringFields("id").isEqualTo(expected);
    }
}
