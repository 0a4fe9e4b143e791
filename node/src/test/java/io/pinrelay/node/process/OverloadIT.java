package io.pinrelay.node.process;

import static io.pinrelay.cluster.rig.Waiting.firstSuccess;
import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.cluster.rig.Pair;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.AppWebSocket;
import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.e2e.client.WebSocket;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Crowds that stay within every limit on one client, at a node with a 256 MB heap and few file handles. A bystander's
 * device and app keep their connections through all of it.
 */
@EnabledOnOs(OS.LINUX)
class OverloadIT {
    private static final int FILE_HANDLES = 3_000;

    /** Buffers lie outside the heap, and the JVM would let them take its size once more. */
    private static final int MOST_GROWTH_MEGABYTES = 200;

    private static final int LARGEST_DEVICE_BODY = 65_535;
    private static final int LARGEST_APP_BODY = 512 * 1024;

    private static Installation pinrelay;
    private static Program node;
    private static Endpoint endpoint;
    private static Account bystander;
    private static Pair pair;
    private static int calmMegabytes;

    private final List<AutoCloseable> crowd = new ArrayList<>();

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        pinrelay = new Installation(folder)
                .withPostgresUnpacked()
                .through("prlimit", "--nofile=" + FILE_HANDLES)
                .with("PINRELAY_JAVA_OPTS", "-Xms256m -Xmx256m -XX:+AlwaysPreTouch")
                .with("PINRELAY_REGISTRATION", "open")
                .with("PINRELAY_SIGNUP_RATE", 1_000);
        node = pinrelay.run();
        endpoint = node.endpoint();
        bystander = Account.register(endpoint).with(dashboard());
        pair = new Pair(bystander.device(0), bystander.app());
        pair.device().ok(17, "h-beat·300·buff-in·1024");
        calmMegabytes = peakMegabytes();
    }

    @AfterAll
    static void stop() {
        pinrelay.close();
    }

    @AfterEach
    void disperse() throws Exception {
        try {
            pair.relay();
            assertThat(node.output()).doesNotContain("OutOfMemory", "OutOfDirectMemory", "\tat ");
            assertThat(peakMegabytes() - calmMegabytes)
                    .as("the growth of resident memory")
                    .isLessThan(MOST_GROWTH_MEGABYTES);
        } finally {
            for (AutoCloseable each : crowd) {
                each.close();
            }
        }
        // This one is accepted after all that the crowd has left waiting.
        firstSuccess(() -> endpoint.device().login(bystander.token(1)).hangUp());
    }

    @Test
    void socketsThatNeverLogInLeaveRoomForThoseWhoDo() {
        byte[] halfAHandshake = {0x16, 3, 1, 0x20, 0, 1};
        for (int i = 0; i < FILE_HANDLES * 1.5; i++) {
            crowd.add(endpoint.plainSocket());
            offer(unread(endpoint.tlsPort()), halfAHandshake);
            if (i % 250 == 0) {
                pair.relay();
            }
        }

        // The loops take turns at each port, so after these all have dealt with the crowd.
        for (int loop = 0; loop < Runtime.getRuntime().availableProcessors(); loop++) {
            assertThat(firstSuccess(OverloadIT::comeAndGo)).isEmpty();
        }
        for (int loop = 0; loop < Runtime.getRuntime().availableProcessors(); loop++) {
            firstSuccess(() -> endpoint.device().login(bystander.token(1)).hangUp());
        }
        assertThat(openFiles()).isLessThan(FILE_HANDLES * 3 / 4);
    }

    @Test
    void appsThatNeverRead() {
        Account account = account();
        String login = byToken(account);
        Device sender = account.device(0);
        account.app().close();
        for (int i = 0; i < 60; i++) {
            new App(new AppWebSocket(unread(endpoint.plainPort()))).ok(2, login);
        }

        String value = "vw·1·" + "x".repeat(LARGEST_DEVICE_BODY - 5);
        for (int i = 0; i < 200; i++) {
            sender.write(value);
            pair.relay();
        }
    }

    @Test
    void browsersThatNeverRead() {
        byte[] request = "GET /api/v1/docs/swagger-ui-bundle.js HTTP/1.1\r\nHost: localhost\r\n\r\n"
                .repeat(6)
                .getBytes(US_ASCII);
        for (int i = 0; i < 300; i++) {
            offer(unread(endpoint.plainPort()), request);
            pair.relay();
        }
    }

    @Test
    void theLargestFramesThatNeverEnd() {
        for (int accounts = 0; accounts < 5; accounts++) {
            String login = byToken(account());
            for (int i = 0; i < 50; i++) {
                Socket socket = unread(endpoint.plainPort());
                App app = new App(socket);
                app.ok(2, login);
                offer(socket, app.header(21, 2, LARGEST_APP_BODY));
                offer(socket, new byte[LARGEST_APP_BODY - 1]);

                Socket below = unread(endpoint.plainPort());
                WebSocket fragments = new AppWebSocket(below);
                new App(fragments).ok(2, login);
                offer(below, fragments.frame(WebSocket.BINARY, LARGEST_APP_BODY, new byte[LARGEST_APP_BODY]));
            }
            pair.relay();
        }
    }

    @Test
    void aFloodOfLogins() {
        Credentials wrong = Credentials.of(account().credentials().email(), "a guess");
        List<App> guessers = Stream.generate(endpoint::plainApp).limit(500).toList();
        crowd.addAll(guessers);

        guessers.forEach(app -> app.send(2, 1, wrong.login()));

        for (App guesser : guessers) {
            assertThat(guesser.receive().status())
                    .as("over the quota, or wrong")
                    .isIn(1, 5);
            pair.relay();
        }
        assertThat(comeAndGo()).isEmpty();
    }

    @Test
    void withoutFileHandlesThoseWhoAreConnectedGoOn() throws Exception {
        limitFileHandles(openFiles() / 2);
        try {
            for (int i = 0; i < FILE_HANDLES / 2; i++) {
                crowd.add(endpoint.plainSocket());
            }
            node.awaitOutput("Cannot accept a connection");
            pair.relay();
        } finally {
            limitFileHandles(FILE_HANDLES);
        }

        assertThat(firstSuccess(OverloadIT::comeAndGo)).isEmpty();
    }

    /** The bystander's other device, over TLS. */
    private static List<Frame> comeAndGo() {
        return endpoint.tlsDevice().login(bystander.token(1)).hangUp();
    }

    private Account account() {
        Account account = Account.register(endpoint).with(dashboard());
        crowd.add(account);
        return account;
    }

    /** A login that costs no password hash. */
    private static String byToken(Account account) {
        return account.credentials().email() + "·"
                + Api.login(endpoint, account).token();
    }

    /** A connection whose kernel buffer takes little off the node. */
    private Socket unread(int port) {
        Socket socket = new Socket();
        crowd.add(socket);
        try {
            socket.setReceiveBufferSize(4096);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return endpoint.connect(socket, port);
    }

    /** The node is free to hang up. */
    private static void offer(Socket socket, byte[] bytes) {
        try {
            socket.getOutputStream().write(bytes);
        } catch (IOException _) {
            IOUtils.closeQuietly(socket);
        }
    }

    private static int peakMegabytes() throws IOException {
        String status = Files.readString(Path.of("/proc/" + node.pid() + "/status"));
        return Integer.parseInt(status.replaceFirst("(?s).*VmHWM:\\s*(\\d+).*", "$1")) / 1024;
    }

    private static int openFiles() {
        return Path.of("/proc/" + node.pid() + "/fd").toFile().list().length;
    }

    private void limitFileHandles(int limit) throws Exception {
        assertThat(new ProcessBuilder("prlimit", "--pid=" + node.pid(), "--nofile=" + limit + ":")
                        .start()
                        .waitFor())
                .isZero();
    }
}
