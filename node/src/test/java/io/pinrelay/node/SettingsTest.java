package io.pinrelay.node;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.storage.DatabaseUrl;
import io.vertx.pgclient.SslMode;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    @TempDir
    Path folder;

    @Test
    void defaults() {
        Settings settings = Settings.of(Map.of("HOME", "/", "PINRELAY_JAVA_OPTS", "-Xmx1g", "PINRELAY_PORTS", ""));

        assertThat(settings.dataDir()).isEqualTo(Path.of("pinrelay-data").toAbsolutePath());
        assertThat(settings.bindsAllInterfaces()).isTrue();
        assertThat(settings.ports()).containsExactly(8080, 1883);
        assertThat(settings.tlsPorts()).containsExactly(9443, 8883);
        assertThat(settings.adminEmail()).isEqualTo("admin@pinrelay.local");
        assertThat(settings.adminPassword()).isNull();
        assertThat(settings.openRegistration()).isFalse();
        assertThat(settings.messageRate()).isEqualTo(100);
        assertThat(settings.signupRate()).isEqualTo(20);
        assertThat(settings.databaseUrl()).isNull();
        assertThat(settings.region()).isEqualTo("default");
    }

    @Test
    void aFlagBeatsAVariableWhichBeatsTheFile() throws IOException {
        Path file = Files.writeString(folder.resolve("env"), "NODE=file\nREGION=file\nPORTS=1\n");

        Settings settings = Settings.of(
                Map.of("PINRELAY_NODE", "variable", "PINRELAY_REGION", "variable"),
                Map.of(Setting.NODE, "flag", Setting.SETTINGS, file.toString()));

        assertThat(settings.node()).isEqualTo("flag");
        assertThat(settings.region()).isEqualTo("variable");
        assertThat(settings.ports()).containsExactly(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PINRELAY_PROTS        | 80
            PINRELAY_PORTS        | 65536
            PINRELAY_PORTS        | http
            PINRELAY_PORTS        | 9443
            PINRELAY_TLS_PORTS    | -1
            PINRELAY_BIND         | 127.0.0.1:80
            PINRELAY_ENTRY_HOST   | https://relay.example.com
            PINRELAY_TLS_CERT     | without-a-key.pem
            PINRELAY_ADMIN_EMAIL  | admin
            PINRELAY_REGISTRATION | yes
            PINRELAY_MESSAGE_RATE | 0
            PINRELAY_SIGNUP_RATE  | 1,000
            PINRELAY_DATABASE_URL | mysql://relay:hunter2@localhost/relay
            PINRELAY_DATABASE_URL | postgres://relay:hunter2%@localhost/relay
            PINRELAY_DATABASE_URL | postgres://relay:hunter2@localhost:99999/relay
            PINRELAY_DATABASE_URL | postgres://relay@localhost/relay?password=hunter2
            PINRELAY_DATABASE_URL | postgres://relay:hunter2@localhost/relay?sslmode=always
            PINRELAY_ADMIN_PASWORD| hunter2
            PINRELAY_CLUSTER_ADDRESS | 10.0.0.1:5701
            PINRELAY_PUBLIC_HOST  | eu.example.com:443
            PINRELAY_PUBLIC_PORTS | 80
            PINRELAY_PUBLIC_PORTS | 80,0
            PINRELAY_REDIS_URL    | http://:hunter2@localhost
            PINRELAY_REDIS_URL    | redis://:hunter2%@localhost
            PINRELAY_REDIS_URL    | redis://:hunter2@localhost:99999
            PINRELAY_REDIS_URL    | redis://:hunter2@localhost/cache
            """)
    void aMistakeIsNamedAndNoPasswordIs(String variable, String value) {
        assertThatThrownBy(() -> Settings.of(Map.of(variable, value)))
                .isInstanceOf(StartFailure.class)
                .hasMessageContaining(variable)
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "PINRELAY_PORTS=80,8442",
                "\uFEFFPINRELAY_PORTS=80,8442\r\n",
                "# Old boards\r\n\r\n  ports = 80, 8442 \t\r\n",
                "export PINRELAY_PORTS=\"80,8442\"\n",
                "PINRELAY_PORTS='80 8442'  # old boards\n",
                "--ports=80,8442 # old boards\n",
                "ports\u00A0=\u00A080,8442\u00A0\n"
            })
    void theFileMayBeTypedInManyWays(String text) throws IOException {
        assertThat(fromFile(text).ports()).containsExactly(80, 8442);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a#b=c$d\\e    | a#b=c$d\\e
            " a # b "    | ` a # b `
            'it"s'       | it"s
            pässwörd     | pässwörd
            """)
    void aPasswordInTheFileIsTakenAsWritten(String written, String meant) throws IOException {
        assertThat(fromFile("ADMIN_PASSWORD=" + written).adminPassword()).isEqualTo(meant);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hunter2",
                "ADMIN_PASWORD=hunter2",
                "ADMIN_PASSWORD=\"hunter2",
                "ADMIN_PASSWORD=“hunter2”",
                "REGION=again",
                "PORTS=many",
                "JAVA_OPTS=-Xmx1g"
            })
    void aMistakeInTheFileNamesItsLine(String line) {
        assertThatThrownBy(() -> fromFile("REGION=eu\n" + line))
                .isInstanceOf(StartFailure.class)
                .hasMessageContaining("line 2")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aFileInAnotherEncodingIsRefused() throws IOException {
        Path file = Files.writeString(folder.resolve("env"), "REGION=eu\n", UTF_16);

        assertThatThrownBy(() -> Settings.of(Map.of("PINRELAY_SETTINGS", file.toString())))
                .hasMessage("cannot read the settings file " + file + ": it is not UTF-8 text");
    }

    @Test
    void aDatabaseUrlIsReadAsPsqlReadsIt() {
        assertThat(DatabaseUrl.parse("postgresql://re%20lay:a+b%40%2F%C3%A4@my_db:6543/pins?sslmode=verify-full"))
                .isEqualTo(new DatabaseUrl("re lay", "a+b@/ä", "my_db", 6543, "pins", SslMode.VERIFY_FULL, null));
        assertThat(DatabaseUrl.parse("postgres://relay:p@ss/w:rd@[::1]"))
                .isEqualTo(new DatabaseUrl("relay", "p@ss/w:rd", "::1", 5432, "relay", SslMode.PREFER, null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "10.1.2.3", "172.31.0.1", "192.168.1.1", "100.127.0.1", "[fd00::1]", "[::1]"})
    void aClusterAddressIsPrivate(String ip) {
        assertThat(clustered(ip + ":5701").cluster().address()).isEqualTo(new InetSocketAddress(ip, 5701));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0.0.0.0:5701          | private network
            [::]:5701             | private network
            203.0.113.7:5701      | private network
            172.32.0.1:5701       | private network
            100.128.0.1:5701      | private network
            [2001:db8::1]:5701    | private network
            10.0.0.1              | an IP address and a port
            10.0.0.256:5701       | an IP address and a port
            eu.example.com:5701   | an IP address and a port
            10.0.0.1:0            | from 1 to 65533
            10.0.0.1:65534        | from 1 to 65533
            10.0.0.1:8078         | both need port 8080
            """)
    void anyOtherClusterAddressIsRefused(String address, String reason) {
        assertThatThrownBy(() -> clustered(address))
                .isInstanceOf(StartFailure.class)
                .hasMessageContainingAll("PINRELAY_CLUSTER_ADDRESS", reason);
    }

    @Test
    void publicPortsAreTheFirstOfEachListUnlessGiven() {
        assertThat(Settings.of(Map.of()).cluster().publicPorts()).containsExactly(8080, 9443);
        assertThat(Settings.of(Map.of("PINRELAY_PORTS", "none")).cluster().publicPorts())
                .containsExactly(0, 9443);
        assertThat(Settings.of(Map.of("PINRELAY_PUBLIC_PORTS", "none, 443"))
                        .cluster()
                        .publicPorts())
                .containsExactly(0, 443);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"redis://localhost", "rediss://relay:p%40ss@cache.example.com:6380/2", "redis://[::1]:6379/"})
    void aRedisUrlIsKeptAsWritten(String url) {
        assertThat(Settings.of(Map.of("PINRELAY_REDIS_URL", url)).cluster().redisUrl())
                .isEqualTo(url);
    }

    private static Settings clustered(String address) {
        return Settings.of(
                Map.of("PINRELAY_CLUSTER_ADDRESS", address, "PINRELAY_DATABASE_URL", "postgres://relay@localhost"));
    }

    private Settings fromFile(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("env"), text);
        return Settings.of(Map.of("PINRELAY_SETTINGS", file.toString()));
    }
}
