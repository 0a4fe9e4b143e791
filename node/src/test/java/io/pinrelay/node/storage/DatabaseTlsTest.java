package io.pinrelay.node.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.core.storage.Database;
import io.pinrelay.node.tls.Certificate;
import io.pinrelay.node.tls.SelfSigned;
import io.pinrelay.testkit.TestPostgres;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.SslMode;
import io.vertx.sqlclient.Tuple;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Both drivers must give an sslmode the meaning that it has in psql. The server's certificate names localhost. */
@ExtendWith(VertxExtension.class)
class DatabaseTlsTest {
    private static final String ENCRYPTED = "select ssl from pg_stat_ssl where pid = pg_backend_pid()";
    private static final String TRUST_STORE = "javax.net.ssl.trustStore";

    @TempDir
    static Path folder;

    private static TestDatabase postgres;

    @BeforeAll
    static void startPostgresWithTls() throws IOException {
        postgres = new TestDatabase(folder);
        Path data = folder.resolve("postgres/data");
        Certificate own = SelfSigned.create(List.of("localhost"));
        Files.writeString(folder.resolve("own.pem"), own.chain());
        Files.writeString(
                folder.resolve("other.pem"),
                SelfSigned.create(List.of("localhost")).chain());
        Files.writeString(data.resolve("server.crt"), own.chain());
        Files.writeString(data.resolve("server.key"), own.key());
        Files.setPosixFilePermissions(data.resolve("server.key"), PosixFilePermissions.fromString("rw-------"));
        postgres.sql("alter system set ssl = on");
        postgres.stop();
        postgres.start();
    }

    @AfterAll
    static void stopPostgres() throws IOException {
        postgres.close();
    }

    @ParameterizedTest
    @CsvSource({
        "127.0.0.1, disable,     ,        false",
        "127.0.0.1, prefer,      ,        true",
        "127.0.0.1, require,     ,        true",
        "127.0.0.1, verify-ca,   own.pem, true",
        "localhost, verify-full, own.pem, true"
    })
    void connects(String host, String mode, String root, boolean encrypted, Vertx vertx) throws SQLException {
        DatabaseUrl url = url(host, mode, root);

        assertThat(migrationsEncrypt(url)).isEqualTo(encrypted);
        assertThat(servicesEncrypt(url.settled().connectOptions(), vertx)).isEqualTo(encrypted);
    }

    @ParameterizedTest
    @CsvSource({
        "localhost, require,     other.pem",
        "localhost, verify-ca,   other.pem",
        "localhost, verify-full, ",
        "127.0.0.1, verify-full, own.pem"
    })
    void refuses(String host, String mode, String root, Vertx vertx) {
        DatabaseUrl url = url(host, mode, root);

        assertThatException().isThrownBy(() -> migrationsEncrypt(url));
        assertThatThrownBy(() -> servicesEncrypt(url.connectOptions(), vertx)).hasMessageContaining("handshake");
    }

    @Test
    void withoutARootCertificateTheJdksAuthoritiesAreTrusted(Vertx vertx) throws Exception {
        Path file = folder.resolve("cacerts");
        KeyStore authorities = KeyStore.getInstance("JKS");
        authorities.load(null, null);
        try (InputStream own = Files.newInputStream(folder.resolve("own.pem"));
                OutputStream out = Files.newOutputStream(file)) {
            authorities.setCertificateEntry(
                    "own", CertificateFactory.getInstance("X.509").generateCertificate(own));
            authorities.store(out, new char[0]);
        }
        PgConnectOptions options;
        System.setProperty(TRUST_STORE, file.toString());
        try {
            options = url("localhost", "verify-full", null).connectOptions();
        } finally {
            System.clearProperty(TRUST_STORE);
        }

        assertThat(servicesEncrypt(options, vertx)).isTrue();
    }

    @Test
    void onlyPreferGivesUpOnAServerWithoutTls() {
        String plain = new TestPostgres().url().replaceFirst("\\?.*", "") + "?sslmode=";

        assertThat(DatabaseUrl.parse(plain + "prefer").settled().sslMode()).isEqualTo(SslMode.DISABLE);
        assertThat(DatabaseUrl.parse(plain + "require").settled().sslMode()).isEqualTo(SslMode.REQUIRE);
    }

    private static DatabaseUrl url(String host, String mode, String root) {
        return DatabaseUrl.parse(postgres.setting().replace("127.0.0.1", host) + "?sslmode=" + mode
                + (root == null ? "" : "&sslrootcert=" + folder.resolve(root)));
    }

    private static boolean migrationsEncrypt(DatabaseUrl url) throws SQLException {
        try (var connection = url.dataSource().getConnection();
                var statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(ENCRYPTED)) {
            return rows.next() && rows.getBoolean(1);
        }
    }

    private static boolean servicesEncrypt(PgConnectOptions options, Vertx vertx) {
        var database = new Database(vertx, options, 1, Duration.ofSeconds(20));
        return database.query(ENCRYPTED, Tuple.tuple())
                .await()
                .iterator()
                .next()
                .getBoolean(0);
    }
}
