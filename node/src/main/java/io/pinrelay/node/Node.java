package io.pinrelay.node;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.pinrelay.core.StartFailure;
import io.pinrelay.core.storage.Database;
import io.pinrelay.job.JobService;
import io.pinrelay.node.storage.DataFolder;
import io.pinrelay.node.storage.DatabaseUrl;
import io.pinrelay.node.tls.Certificate;
import io.pinrelay.node.tls.CertificateFiles;
import io.pinrelay.node.tls.CertificateSource;
import io.pinrelay.node.tls.SharedCertificate;
import io.pinrelay.routing.NodeIdentity;
import io.pinrelay.routing.RoutingService;
import io.pinrelay.session.Routing;
import io.pinrelay.session.SessionService;
import io.pinrelay.session.SessionSettings;
import io.pinrelay.session.port.PortSettings;
import io.pinrelay.session.port.Ports;
import io.pinrelay.session.store.RefusalLog;
import io.pinrelay.session.user.Users;
import io.pinrelay.telemetry.TelemetryService;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/** A running node: the services, wired together. They stop in the reverse of the order in which they start. */
public final class Node implements AutoCloseable {
    private static final Duration LEASES = Duration.ofSeconds(3);
    private static final Duration BRIEF = Duration.ofSeconds(5);

    private final Teardown teardown;
    private final Foundation foundation;
    private final Vertx vertx;
    private final RoutingService routing;
    private final Certificate certificate;
    private final Ports ports;
    private final @Nullable String generatedPassword;
    private volatile boolean stopping;

    /**
     * Returns when the ports are open. A start that fails leaves nothing running.
     *
     * @throws StartFailure if the operator can mend the cause
     */
    public static Node start(Settings settings, InstantSource clock) {
        Teardown teardown = new Teardown();
        try {
            return new Node(settings, clock, teardown);
        } catch (Throwable e) {
            teardown.run();
            throw e;
        }
    }

    private Node(Settings settings, InstantSource clock, Teardown teardown) {
        this.teardown = teardown;
        DataFolder folder = teardown.add("the data folder", DataFolder.lock(settings.dataDir()));
        foundation = teardown.add("the database", new Foundation(settings));
        folder.matchSpoolTo(foundation.url());
        vertx = foundation.vertx();
        Assembly assembly = new Assembly(settings, foundation, clock, teardown);
        String hostName = Host.name();
        Database accounts = foundation.database(3, BRIEF);

        Cluster cluster = Cluster.of(vertx, accounts, settings.cluster(), folder.nodeId());
        NodeIdentity self = identity(settings, folder.nodeId(), hostName);
        routing = assembly.deploy(
                "the lease",
                2,
                new RoutingService(
                        foundation.database(1, LEASES),
                        foundation.database(2, BRIEF),
                        self,
                        cluster.mesh(),
                        cluster.cache()));

        TelemetryService telemetry = TelemetryWiring.start(assembly, folder);
        JobService jobs = JobWiring.start(assembly, folder);
        SidekiqWiring.start(assembly);

        String publicHost = settings.cluster().publicHost();
        SessionSettings rules = new SessionSettings(
                settings.openRegistration(),
                settings.messageRate(),
                settings.signupRate(),
                publicHost == null ? settings.entryHost() : publicHost,
                settings.proxies(),
                Foundation.LOOPS);
        RefusalLog refusals = assembly.deploy("refused logins", 2, new RefusalLog(accounts, self.name(), clock));
        SessionService sessions = assembly.deploy(
                "sessions",
                7,
                new SessionService(
                        rules,
                        accounts,
                        foundation.database(2, BRIEF),
                        new Routing(
                                routing.placement(),
                                routing.router(),
                                routing.deputies(),
                                cluster.cache(),
                                cluster.tunnel()),
                        telemetry,
                        jobs,
                        refusals,
                        folder.spool("session"),
                        clock));

        CertificateSource certificates = certificates(settings, accounts, hostName);
        certificate = certificates.current();

        Users users = new Users(vertx, accounts);
        FirstAdmin admin = new FirstAdmin(foundation.url(), users, settings.adminEmail());
        boolean firstStart = users.isEmpty().await();
        if (firstStart && settings.adminPassword() != null) {
            admin.add(settings.adminPassword());
        }

        Services services = new Services(
                assembly,
                foundation.database(2, BRIEF),
                routing,
                telemetry,
                jobs,
                sessions,
                () -> !stopping && routing.isReady());
        ports = assembly.deploy(
                "the ports",
                1,
                new Ports(
                        sessions,
                        new PortSettings(settings.bind(), settings.ports(), settings.tlsPorts(), certificate.options()),
                        ApiWiring.http(services)));
        routing.serve(sessions.tenants());
        // Closed with their ports, they would seem to have been closed by the clients.
        teardown.add("the connections", 1, sessions::closeConnections);
        // While the ports are still open, so that clients can be sent on.
        teardown.add("the drain", 15, routing::drain);

        // Last of all, so that a start that fails cannot take the only copy of the password with it.
        String password = Passwords.random();
        generatedPassword = firstStart && settings.adminPassword() == null && admin.add(password) ? password : null;

        repeat(5, foundation::revivePostgres);
        if (cluster.mesh() != null || settings.tlsCert() != null) {
            repeat(
                    2,
                    () -> certificates.reload(
                            next -> ports.useCertificate(next.options()).await()));
        }
    }

    public List<Integer> plainPorts() {
        return ports.plainPorts();
    }

    public List<Integer> tlsPorts() {
        return ports.tlsPorts();
    }

    public int plainPort() {
        return plainPorts().get(0);
    }

    public int tlsPort() {
        return tlsPorts().get(0);
    }

    public DatabaseUrl database() {
        return foundation.url();
    }

    /** Of the certificate that the node started with. */
    public String fingerprint() {
        return certificate.fingerprint();
    }

    /** The admin's password, if this start made it up. It is stored nowhere. */
    public @Nullable String generatedPassword() {
        return generatedPassword;
    }

    /** Completes if another node has taken the database over. This one must then be closed. */
    public Future<Void> displaced() {
        return routing.displaced();
    }

    @Override
    public void close() {
        stopping = true;
        teardown.run();
    }

    /** Runs a blocking chore on a thread of its own. */
    @SuppressWarnings("FutureReturnValueIgnored") // Chores log their own failures.
    private void repeat(int seconds, Runnable chore) {
        ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
        teardown.add("a chore", thread::shutdown);
        thread.scheduleWithFixedDelay(chore, seconds, seconds, SECONDS);
    }

    private CertificateSource certificates(Settings settings, Database database, String hostName) {
        if (settings.tlsCert() != null && settings.tlsKey() != null) {
            return new CertificateFiles(settings.tlsCert(), settings.tlsKey());
        }
        ClusterSettings cluster = settings.cluster();
        SharedCertificate.Names names =
                new SharedCertificate.Names(settings.entryHost(), cluster.publicHost(), hostName);
        return new SharedCertificate(foundation.url(), database, names, cluster.address() != null);
    }

    private static NodeIdentity identity(Settings settings, UUID id, String hostName) {
        ClusterSettings cluster = settings.cluster();
        return new NodeIdentity(
                id,
                requireNonNullElse(settings.node(), hostName),
                settings.region(),
                cluster.address(),
                Foundation.LOOPS,
                cluster.publicHost(),
                cluster.publicPorts().get(0),
                cluster.publicPorts().get(1));
    }
}
