package io.pinrelay.e2e;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.node.Node;
import io.pinrelay.node.Settings;
import io.pinrelay.node.storage.DatabaseUrl;
import io.pinrelay.node.storage.Migrations;
import io.pinrelay.node.tls.Certificate;
import io.pinrelay.node.tls.SelfSigned;
import io.pinrelay.testkit.TestPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.awaitility.Awaitility;

/** A whole node in this JVM, on loopback, with a clock that the test drives. */
final class TestNode implements AutoCloseable {
    /** Of the first admin, whose address is the default. */
    static final String ADMIN_PASSWORD = "the-admin-of-tests";

    /** Anyone may register, and no rate gets in a test's way. */
    static final Map<String, String> GENEROUS = Map.of(
            "PINRELAY_REGISTRATION", "open", "PINRELAY_SIGNUP_RATE", "100000", "PINRELAY_MESSAGE_RATE", "100000");

    static Map<String, String> generousWith(Map<String, String> more) {
        var settings = new HashMap<>(GENEROUS);
        settings.putAll(more);
        return settings;
    }

    private static final String HOST = "127.0.0.1";
    private static final List<String> NAMES = List.of("localhost", HOST);
    private static final Certificate CERTIFICATE = SelfSigned.create(NAMES);
    private static final Duration LOGIN_DEADLINE = Duration.ofSeconds(10);

    static {
        // Awaitility's own ten seconds can pass on a busy machine, and most waits are over before its first look.
        Awaitility.setDefaultTimeout(Duration.ofMinutes(1));
        Awaitility.setDefaultPollInterval((looks, _) -> Duration.ofMillis(Math.min(10L * looks, 100)));
        // A thread that dies during a wait may be another test's.
        Awaitility.doNotCatchUncaughtExceptionsByDefault();
    }

    private final HandClock clock;
    private final Path dataDir;
    private final Map<String, String> lasting;
    private Node node;

    /** On an embedded Postgres of its own, unless the settings name another. That takes seconds to set up. */
    TestNode(Map<String, String> settings) {
        this(settings, new HandClock());
    }

    TestNode(Map<String, String> settings, HandClock clock) {
        this(Map.of(), settings, clock);
    }

    TestNode(TestPostgres postgres, Map<String, String> settings) {
        this(postgres, settings, new HandClock());
    }

    TestNode(TestPostgres postgres, Map<String, String> settings, HandClock clock) {
        this(Map.of("PINRELAY_DATABASE_URL", postgres.url()), settings, clock);
    }

    /** @param lasting the settings that hold across restarts */
    private TestNode(Map<String, String> lasting, Map<String, String> settings, HandClock clock) {
        this.lasting = lasting;
        this.clock = clock;
        try {
            dataDir = Files.createTempDirectory("pinrelay-e2e");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        start(settings);
    }

    /** A database that has been migrated already, and has nothing but the certificate, which is slow to make. */
    static TestPostgres newDatabase() {
        var postgres = new TestPostgres(Migrations.SCHEMAS.toArray(String[]::new));
        postgres.execute("insert into node.certificate (names, certificate_pem, key_pem) values ('{%s}', '%s', '%s')"
                .formatted(String.join(",", NAMES), CERTIFICATE.chain(), CERTIFICATE.key()));
        return postgres;
    }

    /** A new, empty account of one of the {@link QuickUsers}, with an app logged in here. */
    Account newAccount() {
        return newAccount(Credentials.fresh());
    }

    Account newAccount(Credentials user) {
        QuickUsers.add(database(), user);
        return Account.login(endpoint(), user);
    }

    Endpoint endpoint() {
        return new Endpoint(HOST, node.plainPort(), node.tlsPort());
    }

    DatabaseUrl database() {
        return node.database();
    }

    Instant now() {
        return clock.instant();
    }

    /** Moves the clock. The node looks at it a few times a second, so wait for the effect. */
    void advance(Duration duration) {
        clock.advance(duration);
    }

    void advanceSeconds(int seconds) {
        advance(Duration.ofSeconds(seconds));
    }

    /** Moves the clock and returns once the node has noticed, which shows in the close of an overdue connection. */
    void pass(Duration duration) {
        if (duration.compareTo(LOGIN_DEADLINE) <= 0) {
            throw new IllegalArgumentException("Too short to be noticed: " + duration);
        }
        try (App overdue = endpoint().plainApp()) {
            overdue.ask(40, "nobody@example.com·Blynk");
            advance(duration);
            overdue.expectClosed();
        }
    }

    /** Goes to one second into a later minute, hour or day, and returns the time at which that began. */
    Instant passInto(ChronoUnit unit) {
        Instant start = now().plus(LOGIN_DEADLINE).truncatedTo(unit).plus(1, unit);
        pass(Duration.between(now(), start.plusSeconds(1)));
        return start;
    }

    void restart(Map<String, String> settings) {
        restart(settings, Duration.ZERO);
    }

    void restart(Map<String, String> settings, Duration downtime) {
        node.close();
        advance(downtime);
        start(settings);
    }

    @Override
    public void close() throws IOException {
        node.close();
        PathUtils.deleteDirectory(dataDir);
    }

    private void start(Map<String, String> settings) {
        var environment = new HashMap<>(settings);
        environment.putAll(lasting);
        environment.put("PINRELAY_DATA_DIR", dataDir.toString());
        environment.put("PINRELAY_BIND", HOST);
        environment.putIfAbsent("PINRELAY_PORTS", "0");
        environment.putIfAbsent("PINRELAY_TLS_PORTS", "0");
        environment.putIfAbsent("PINRELAY_ADMIN_PASSWORD", ADMIN_PASSWORD);
        node = Node.start(Settings.of(environment), clock);
    }
}
