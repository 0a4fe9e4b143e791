package io.pinrelay.node.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.pinrelay.core.storage.Database;
import io.pinrelay.node.Failures;
import io.pinrelay.node.Host;
import io.vertx.core.net.ClientSSLOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.TrustOptions;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.SslMode;
import java.net.URLDecoder;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.TrustManagerFactory;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.ssl.DefaultJavaSSLFactory;
import org.postgresql.util.PSQLState;

/** A Postgres URL as psql takes it. It is parsed once for both drivers, so that they cannot disagree. */
public record DatabaseUrl(
        String user,
        String password,
        String host,
        int port,
        String database,
        SslMode sslMode,
        @Nullable String rootCertificate) {
    private static final Pattern FORM = Pattern.compile("postgres(?:ql)?://(?<user>[^:/]+)(?::(?<password>.*))?@"
            + "(?:(?<host>[\\w.-]+)|\\[(?<ipv6>[\\p{XDigit}:.]+)])(?::(?<port>\\d{1,5}))?"
            + "(?:/(?<database>[^/?@]+)?)?(?:\\?(?<query>[^@]*))?");
    private static final int CONNECT_SECONDS = 10;

    /** No message repeats the URL, since it holds a password. */
    public static DatabaseUrl parse(String url) {
        Matcher parts = FORM.matcher(url);
        int port = parts.matches() ? Integer.parseInt(requireNonNullElse(parts.group("port"), "5432")) : 0;
        if (port < 1 || port > 65_535) {
            throw new IllegalArgumentException("expected postgres://user:password@host:port/database");
        }
        Map<String, String> parameters = parameters(requireNonNullElse(parts.group("query"), ""));
        SslMode mode = sslModeOf(parameters.getOrDefault("sslmode", "prefer"));
        String rootCertificate = parameters.get("sslrootcert");
        return new DatabaseUrl(
                decode(parts.group("user")),
                decode(requireNonNullElse(parts.group("password"), "")),
                parts.group(parts.group("host") != null ? "host" : "ipv6"),
                port,
                decode(requireNonNullElse(parts.group("database"), parts.group("user"))),
                // As in psql, "require" checks the server if it is given something to check it against.
                mode == SslMode.REQUIRE && rootCertificate != null ? SslMode.VERIFY_CA : mode,
                rootCertificate);
    }

    /**
     * Turns {@code prefer} into {@code disable} if the server has no TLS, and blocks to find out. Vert.x leaves open each
     * socket on which TLS was declined, and such a socket holds up the server's shutdown for a minute.
     */
    public DatabaseUrl settled() {
        if (sslMode != SslMode.PREFER) {
            return this;
        }
        try {
            with(SslMode.REQUIRE).dataSource().getConnection().close();
            return this;
        } catch (SQLException e) {
            return PSQLState.CONNECTION_REJECTED.getState().equals(e.getSQLState()) ? with(SslMode.DISABLE) : this;
        }
    }

    /** For the services. */
    public PgConnectOptions connectOptions() {
        ClientSSLOptions tls = new ClientSSLOptions()
                .setTrustAll(!verifies())
                .setHostnameVerificationAlgorithm(sslMode == SslMode.VERIFY_FULL ? "HTTPS" : "");
        if (verifies()) {
            tls.setTrustOptions(
                    rootCertificate == null ? jdkAuthorities() : new PemTrustOptions().addCertPath(rootCertificate));
        }
        return new PgConnectOptions()
                .setHost(host)
                .setPort(port)
                .setDatabase(database)
                .setUser(user)
                .setPassword(password)
                .setSslMode(sslMode)
                .setSslOptions(tls);
    }

    /** For work that blocks. */
    public Connection connect() {
        try {
            return dataSource().getConnection();
        } catch (SQLException e) {
            throw Failures.of("cannot connect to the database " + this, e);
        }
    }

    private DatabaseUrl with(SslMode mode) {
        return new DatabaseUrl(user, password, host, port, database, mode, rootCertificate);
    }

    DataSource dataSource() {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setServerNames(new String[] {host.contains(":") ? "[" + host + "]" : host});
        source.setPortNumbers(new int[] {port});
        source.setDatabaseName(database);
        source.setUser(user);
        source.setPassword(password);
        source.setApplicationName("pinrelay");
        source.setLoginTimeout(CONNECT_SECONDS);
        source.setTcpKeepAlive(true);
        source.setOptions(Database.SERVER_PROBES.entrySet().stream()
                .map(probe -> "-c " + probe.getKey() + "=" + probe.getValue())
                .collect(joining(" ")));
        source.setSslMode(sslMode.value);
        if (rootCertificate != null) {
            source.setSslRootCert(rootCertificate);
        } else if (verifies()) {
            source.setSslfactory(DefaultJavaSSLFactory.class.getName());
        }
        return source;
    }

    /** Leaves the password out. */
    @Override
    public String toString() {
        return Host.withPort(host, port) + "/" + database;
    }

    private boolean verifies() {
        return sslMode == SslMode.VERIFY_CA || sslMode == SslMode.VERIFY_FULL;
    }

    /** Unlike Vert.x's other clients, that for Postgres refuses to connect unless it is told whom to trust. */
    private static TrustOptions jdkAuthorities() {
        try {
            TrustManagerFactory jdk = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            jdk.init((KeyStore) null);
            return TrustOptions.wrap(jdk);
        } catch (GeneralSecurityException e) {
            throw Failures.of("cannot read the JDK's authorities", e);
        }
    }

    private static Map<String, String> parameters(String query) {
        Map<String, String> parameters = new HashMap<>();
        for (String parameter : query.split("&", -1)) {
            if (parameter.matches("(sslmode|sslrootcert)=.+")) {
                String[] pair = parameter.split("=", 2);
                parameters.put(pair[0], decode(pair[1]));
            } else if (!parameter.isEmpty()) {
                throw new IllegalArgumentException("the only parameters are sslmode=MODE and sslrootcert=FILE");
            }
        }
        return parameters;
    }

    private static SslMode sslModeOf(String text) {
        if (!text.matches("disable|allow|prefer|require|verify-ca|verify-full")) {
            throw new IllegalArgumentException("sslmode is disable, allow, prefer, require, verify-ca or verify-full");
        }
        return SslMode.of(text);
    }

    private static String decode(String text) {
        if (text.matches(".*%(?!\\p{XDigit}{2}).*")) {
            throw new IllegalArgumentException("write a percent sign as %25");
        }
        // A plus sign stands for a space only in forms.
        return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    }
}
