package io.pinrelay.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.AppWebSocket;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.DeviceWebSocket;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.node.Settings;
import io.pinrelay.node.tls.Certificate;
import io.pinrelay.node.tls.SelfSigned;
import io.pinrelay.testkit.FreePorts;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The examples in {@code deploy}, on the real programs. Only the addresses and the certificate are the test's own. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "The client needs a second loopback address")
class ProxyTest extends WithAccounts {
    private static final Path EXAMPLES = Path.of("../deploy");
    private static final String NAME = "relay.example.com";
    private static final String CLIENT = "127.0.0.7";
    private static final String[] BOASTS = {"X-Forwarded-For: 192.0.2.1", "X-Forwarded-Proto: https"};

    private static TestNode node;

    @TempDir
    static Path folder;

    private Endpoint proxy;

    @BeforeAll
    static void start() throws IOException {
        node = new TestNode(
                TestNode.newDatabase(), TestNode.generousWith(Map.of("PINRELAY_TRUSTED_PROXIES", "127.0.0.1")));
        Certificate certificate = SelfSigned.create(List.of(NAME));
        Files.writeString(folder.resolve("fullchain.pem"), certificate.chain());
        Files.writeString(folder.resolve("privkey.pem"), certificate.key());
    }

    @AfterAll
    static void stop() throws IOException {
        node.close();
    }

    @BeforeEach
    void choosePorts() {
        endpoint = node.endpoint();
        int first = FreePorts.take(2);
        proxy = new Endpoint("127.0.0.1", first, first + 1);
    }

    @Test
    void behindNginx() throws Exception {
        String site = example("nginx.conf")
                .replace("listen 443", "listen 127.0.0.1:" + proxy.tlsPort())
                .replace("listen [::]:443 ssl", "listen 127.0.0.1:" + proxy.plainPort())
                .replace("/etc/letsencrypt/live/" + NAME, folder.toString());
        Path file = Files.writeString(folder.resolve("nginx.conf"), """
                daemon off; master_process off; pid nginx.pid; events {}
                http {
                    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
                    %s
                }""".formatted(site));
        String command = "PATH=$PATH:/usr/sbin exec nginx -e stderr -p \"$0\" -c \"$1\"";
        useProxy(new ProcessBuilder("sh", "-c", command, folder.toString(), file.toString()));
    }

    @Test
    void behindCaddy() throws Exception {
        String options = """

                {
                    admin off
                    auto_https off
                    ocsp_stapling off
                    default_bind 127.0.0.1
                    default_sni %s
                    servers {
                        protocols h1 h2
                    }
                """.formatted(NAME);
        String own = """
                http://%1$s:%2$d {
                    reverse_proxy 127.0.0.1:%3$d
                }
                %1$s:%4$d {
                    tls %5$s/fullchain.pem %5$s/privkey.pem
                """.formatted(NAME, proxy.plainPort(), endpoint.plainPort(), proxy.tlsPort(), folder);
        String site = example("Caddyfile");
        assertThat(site).containsOnlyOnce("\n{\n").containsOnlyOnce(NAME + " {\n");
        Path file = Files.writeString(
                folder.resolve("Caddyfile"), site.replace("\n{\n", options).replace(NAME + " {\n", own));
        var command = new ProcessBuilder("caddy", "run", "--config", file.toString());
        command.environment().put("XDG_DATA_HOME", folder.toString());
        command.environment().put("XDG_CONFIG_HOME", folder.toString());
        useProxy(command);
    }

    @Test
    void aStrangersHeadersAreNotBelieved() throws IOException {
        Account account = account();
        closing(new Device(new DeviceWebSocket(connect(CLIENT, endpoint, endpoint.plainPort()), BOASTS)))
                .login(account.token(0));
        account.app().expect(4, 1, "1-0");
        assertThat(addressOfDevice(account.app())).isEqualTo(CLIENT);

        closing(new App(new AppWebSocket(connect(CLIENT, endpoint, endpoint.plainPort()), BOASTS)))
                .request(2, account.credentials().login(), 6);
    }

    @ParameterizedTest
    @CsvSource({
        "127.0.0.7, X-Forwarded-Proto: https, 200",
        "127.0.0.7, X-Forwarded-Proto: http, 6",
        "127.0.0.7, X-Forwarded-For: 192.0.2.1, 6",
        "127.0.0.1, X-Forwarded-Proto: http, 6"
    })
    void aProxysOwnTlsDoesNotMakeItsClientPrivate(String from, String header, int status) throws IOException {
        Socket socket = endpoint.secure(connect(from, endpoint, endpoint.tlsPort()));
        closing(new App(new AppWebSocket(socket, header)))
                .request(2, account().credentials().login(), status);
    }

    @Test
    void aBadListStopsTheStart() {
        assertThatThrownBy(() -> Settings.of(Map.of("PINRELAY_TRUSTED_PROXIES", "127.0.0.1, proxy.example.com")))
                .hasMessageContainingAll("PINRELAY_TRUSTED_PROXIES", "proxy.example.com");
    }

    private void useProxy(ProcessBuilder command) throws Exception {
        ThirdParty program = closing(new ThirdParty(command, folder));
        program.check(() -> await().ignoreExceptions()
                .until(() -> closing(proxy.plainSocket()).isConnected()
                        && closing(proxy.tlsSocket()).isConnected()));
        Account account = account();
        String host = "Host: " + NAME;

        App app = closing(new App(new AppWebSocket(proxy.tlsSocket(), host))).login(account.credentials());
        Socket socket = proxy.secure(connect(CLIENT, proxy, proxy.tlsPort()));
        Device device = closing(new Device(new DeviceWebSocket(socket, host, BOASTS[0])));
        device.login(account.token(0));
        app.expect(4, 1, "1-0");
        assertThat(addressOfDevice(app)).isEqualTo(CLIENT);
        device.send(20, 2, "vw·1·up");
        app.expect(20, 2, "1-0·vw·1·up");
        app.send(20, 3, "1-0·vw·2·down");
        device.expect(20, 3, "vw·2·down");

        assertThat(curl("/external/api/get?v2&token=" + account.token(0))).isEqualTo("down");
        String login = "{\"email\":\"admin@pinrelay.local\",\"password\":\"" + TestNode.ADMIN_PASSWORD + "\"}";
        assertThat(curl("/api/v1/login -H Content-Type:application/json -d " + login))
                .contains("\"token\"");

        // The test's proxy has a plain port too. What comes by it is not private, whatever the client says.
        closing(new App(new AppWebSocket(proxy.plainSocket(), host, BOASTS[1])))
                .request(2, account.credentials().login(), 6);
    }

    /** The body of a successful answer. Further arguments may follow the path. */
    private String curl(String path) throws Exception {
        String command = "curl -q -sSf --noproxy * --cacert fullchain.pem --resolve %1$s:127.0.0.1 https://%1$s%2$s"
                .formatted(NAME + ":" + proxy.tlsPort(), path);
        return new ThirdParty(new ProcessBuilder(command.split(" ")).directory(folder.toFile()), folder).result();
    }

    private String example(String file) throws IOException {
        return Files.readString(EXAMPLES.resolve(file)).replace("127.0.0.1:8080", "127.0.0.1:" + endpoint.plainPort());
    }

    private static Socket connect(String from, Endpoint server, int port) throws IOException {
        var socket = new Socket();
        socket.bind(new InetSocketAddress(from, 0));
        return server.connect(socket, port);
    }

    private static String addressOfDevice(App app) {
        return app.json(50, "1·0").path("lastLoggedIP").asText();
    }
}
