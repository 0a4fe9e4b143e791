package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.chart;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.stream;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Client;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A client that misbehaves costs its own connection only: after each test, two bystanders must still be talking. */
class BadInputTest extends OnSharedNode {
    private static final String LARGE_VALUE = "x".repeat(60_000);

    private Account account;
    private App app;
    private Device device;

    @BeforeEach
    void connectBystanders() {
        account = account();
        app = account.app();
        device = account.device(0);
        device.ok(17, "h-beat·1000·buff-in·65535");
    }

    @AfterEach
    void bystandersAreUnharmed() {
        device.write("vw·1·up");
        app.expect(20, 2, "1-0·vw·1·up");
        app.send(20, 3, "1-0·vw·1·down");
        device.expect(20, 3, "vw·1·down");
    }

    @Test
    void garbageIsClosedWithoutAReply() {
        for (String hex : List.of("ffffffffffffffff", "0000000000000000", "0600010000", "5353482d322e302d0d0a")) {
            for (Device stranger : List.of(closing(endpoint.device()), closing(endpoint.tlsDevice()))) {
                stranger.sendBytes(HexFormat.of().parseHex(hex));
                stranger.expectClosed();
            }
        }
    }

    @Test
    void halfAFrameIsForgottenWhenItsSenderLeaves() {
        Device other = account.device(1);
        byte[] frame = other.encode(Frame.of(20, 2, "vw·1·12345"));
        other.sendBytes(Arrays.copyOf(frame, frame.length - 2));
        other.hangUp();
        app.expect(71, 0, "1-1");
        assertThat(app.sync("1-1")).isEmpty();
    }

    @Test
    void halfAFrameDoesNotOutlastTheHeartbeat() {
        Device other = account.device(1);
        other.sendBytes(other.header(20, 2, 100));
        passEveryDeadline();
        other.expectClosed();
        app.expect(71, 0, "1-1");
    }

    @Test
    void socketsThatNeverGetToALoginAreClosed() throws IOException {
        Device halfAHeader = closing(endpoint.device());
        halfAHeader.sendBytes(new byte[] {2, 0});
        Device halfALogin = closing(endpoint.device());
        halfALogin.sendBytes(halfALogin.header(29, 1, 32));
        Socket halfAHandshake = closing(endpoint.connect(new Socket(), endpoint.tlsPort()));
        halfAHandshake.getOutputStream().write(new byte[] {0x16, 3, 1, 2, 0, 1});
        Socket noHandshake = closing(endpoint.connect(new Socket(), endpoint.tlsPort()));
        Device silent = closing(endpoint.device());
        Device silentOverTls = closing(endpoint.tlsDevice());

        passEveryDeadline();
        List.of(halfAHeader, halfALogin, silent, silentOverTls).forEach(Device::expectClosed);
        expectEnd(halfAHandshake);
        expectEnd(noHandshake);
    }

    @Test
    void aFailedHandshakeIsClosed() throws IOException {
        for (byte[] notTls : List.of(
                device.encode(Frame.of(29, 1, account.token(1))), "GET / HTTP/1.1\r\n\r\n".getBytes(US_ASCII))) {
            Socket socket = closing(endpoint.connect(new Socket(), endpoint.tlsPort()));
            socket.getOutputStream().write(notTls);
            expectEnd(socket);
        }
    }

    @Test
    void aDeviceThatNeverReadsIsClosed() throws IOException {
        Device deaf = closing(new Device(smallSocket())).login(account.token(0));
        deaf.ok(17, "buff-in·65535");
        app.expect(4, 1, "1-0");

        int writes = 200;
        for (int i = 0; i < writes; i++) {
            app.send(20, 2, "1-0·vw·2·" + LARGE_VALUE);
            device.expect(20, 2, "vw·2·" + LARGE_VALUE);
        }
        assertThat(deaf.untilClosed().size()).isLessThan(writes);
    }

    @Test
    void anAppThatNeverReadsIsClosed() throws IOException {
        App deaf = closing(new App(smallSocket())).login(account.credentials());
        int writes = 400;
        for (int i = 0; i < writes; i++) {
            device.send(20, 2, "vw·2·" + LARGE_VALUE);
            app.expect(20, 2, "1-0·vw·2·" + LARGE_VALUE);
        }
        assertThat(deaf.untilClosed().size()).isLessThan(writes);
    }

    @Test
    void anAppThatFallsBehindWithinTheLimitLosesNothing() throws IOException {
        App slow = closing(new App(smallSocket())).login(account.credentials());
        int writes = 120;
        for (int i = 1; i <= writes; i++) {
            device.send(20, i, "vw·2·" + LARGE_VALUE);
            app.expect(20, i, "1-0·vw·2·" + LARGE_VALUE);
        }
        for (int i = 1; i <= writes; i++) {
            slow.expect(20, i, "1-0·vw·2·" + LARGE_VALUE);
        }
    }

    @Test
    void muddledRequestsNeverCauseAServerErrorOrAClose() {
        Account muddled = account(onPin("TABLE", 1, "V1"), onPin("SLIDER", 2, "V2"), chart(3, stream(0, "V2")));
        Device sender = muddled.device(0);
        sender.ok(15, "1·i·" + muddled.token(1));
        var random = new Random(1);
        muddle(sender, List.of(15, 16, 17, 19, 20, 21), random);
        muddle(
                muddled.app(),
                List.of(7, 9, 19, 20, 21, 22, 24, 25, 33, 34, 38, 42, 43, 46, 47, 50, 60, 61, 70, 76),
                random);
    }

    private static void muddle(Client client, List<Integer> commands, Random random) {
        List<String> words = List.of(
                "",
                "0",
                "1",
                "1",
                "2",
                "3",
                "-1",
                "1-0",
                "1-",
                "1-*",
                "256",
                "99999999999",
                "1e999",
                "vw",
                "vr",
                "vu",
                "aw",
                "i",
                "add",
                "pick",
                "utc",
                "rtc",
                "color",
                "min",
                "#",
                "LIVE",
                "DAY",
                "{}",
                "{\"id\":1}",
                "☀");
        for (int i = 0; i < 2000; i++) {
            String body = random.ints(random.nextInt(6), 0, words.size())
                    .mapToObj(words::get)
                    .collect(Collectors.joining("·"));
            var frame = Frame.of(commands.get(random.nextInt(commands.size())), 2, body);
            client.send(frame);
            try {
                assertThat(client.drain()).doesNotContain(Frame.response(2, 19));
            } catch (AssertionError e) {
                throw new AssertionError("After " + frame + ": " + e.getMessage(), e);
            }
        }
    }

    /** Nothing shows when the node has read half a frame, so one step of the clock may come too early. */
    private void passEveryDeadline() {
        node.pass(Duration.ofSeconds(24));
        node.advanceSeconds(24);
    }

    private Socket smallSocket() throws IOException {
        var socket = new Socket();
        socket.setReceiveBufferSize(16_384);
        return endpoint.connect(socket, endpoint.plainPort());
    }

    /** A TLS alert may come first. */
    private static void expectEnd(Socket socket) throws IOException {
        try {
            assertThat(socket.getInputStream().readAllBytes()).hasSizeLessThan(16);
        } catch (SocketException reset) {
            assertThat(reset).hasMessageContaining("reset");
        }
    }
}
