package io.pinrelay.bench;

import static io.pinrelay.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.node.process.Installation;
import io.pinrelay.node.process.Program;
import io.pinrelay.node.storage.DatabaseUrl;
import io.pinrelay.node.storage.EmbeddedPostgres;
import io.pinrelay.testkit.FreePorts;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A node that the launcher starts with its own JVM options, and that node's embedded Postgres, on the same cores. */
final class BenchNode implements Server {
    private final Lab lab;
    private final String name;
    private final String cores;
    private final Installation installation;
    private final Endpoint endpoint;
    private Installation withPostgres;
    private DatabaseUrl sharedDatabase;
    private Program program;
    private ProcessHandle postgres;

    /** It does not run yet. The rate limiter is on, with a rate that no load reaches. */
    BenchNode(Lab lab, String name, String cores) throws IOException {
        this.lab = lab;
        this.name = name;
        this.cores = cores;
        int port = FreePorts.take(2);
        endpoint = new Endpoint("127.0.0.1", port, port + 1);
        installation = new Installation(Files.createTempDirectory(lab.folder, "node")).through("taskset", "-c", cores);
        withPostgres = installation;
        lab.atEnd(installation::close);
        with("PORTS", port)
                .with("TLS_PORTS", port + 1)
                .with("TLS_CERT", lab.certificate)
                .with("TLS_KEY", lab.key)
                .with("REGISTRATION", "open")
                .with("SIGNUP_RATE", 1_000_000)
                .with("MESSAGE_RATE", 10_000_000)
                .withJavaOptions("");
    }

    static BenchNode started(Lab lab) throws IOException {
        return new BenchNode(lab, "Pinrelay", Lab.SERVER_CORE).start();
    }

    BenchNode withJavaOptions(String options) {
        return with("JAVA_OPTS", options + " " + System.getenv().getOrDefault("PINRELAY_JAVA_OPTS", ""));
    }

    /** A cluster's first node. Its Postgres is set up like an embedded one, and counts as its own. */
    BenchNode clustered() throws IOException, InterruptedException {
        withPostgres = new Installation(Files.createTempDirectory(lab.folder, "postgres"));
        EmbeddedPostgres server = EmbeddedPostgres.join(withPostgres.dataFolder());
        lab.atEnd(server);
        ProcessHandle parent = withPostgres.postgres().orElseThrow();
        for (ProcessHandle process :
                Stream.concat(Stream.of(parent), parent.children()).toList()) {
            lab.run("taskset", "-cp", cores, "" + process.pid());
        }
        return joining(server.url());
    }

    BenchNode joining(BenchNode first) {
        return joining(first.sharedDatabase);
    }

    /** It is alone in its region, and so keeps its accounts. */
    private BenchNode joining(DatabaseUrl url) {
        sharedDatabase = url;
        return with("DATABASE_URL", "postgres://%s:%s@%s".formatted(url.user(), url.password(), url))
                .with("CLUSTER_ADDRESS", "127.0.0.1:" + FreePorts.take(3))
                .with("NODE", "node-" + endpoint.plainPort())
                .with("REGION", "region-" + endpoint.plainPort());
    }

    /** Does not wait for it. */
    Program launch() throws IOException {
        program = installation.run();
        return program;
    }

    BenchNode start() throws IOException {
        launch().awaitOutput("Pinrelay is (running)");
        URI ready = URI.create("http://127.0.0.1:" + endpoint.plainPort() + "/readyz");
        await().ignoreException(IOException.class)
                .untilAsserted(() -> ready.toURL().openStream().close());
        postgres = withPostgres.postgres().orElse(null);
        return this;
    }

    void stop() throws InterruptedException {
        program.stop();
    }

    /** A clean stop flushes, after which Postgres must have every reading once. */
    void stopAndExpectStored(long readings) throws IOException, InterruptedException, SQLException {
        stop();
        assertThat(query("select coalesce(sum(count), 0) from telemetry.days"))
                .as("the readings that %s has stored", name)
                .containsExactly(Long.toString(readings));
        lab.report.note(name + ": readings", "%,d sent and stored; none lost or wrong".formatted(readings));
    }

    /** The first column. */
    List<String> query(String sql) throws IOException, SQLException {
        if (sharedDatabase != null) {
            return query(sharedDatabase, sql);
        }
        try (EmbeddedPostgres embedded = EmbeddedPostgres.join(installation.dataFolder())) {
            return query(embedded.url(), sql);
        }
    }

    private static List<String> query(DatabaseUrl database, String sql) throws SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            List<String> column = new ArrayList<>();
            if (statement.execute(sql)) {
                for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
                    column.add(rows.getString(1));
                }
            }
            return column;
        }
    }

    long pid() {
        return program.pid();
    }

    Proc jvm() {
        return Proc.of(pid());
    }

    double postgresMegabytes() {
        return postgresProcesses().mapToDouble(Proc::proportionalMegabytes).sum();
    }

    /** After a full collection. */
    long liveHeapBytes() throws InterruptedException {
        return number(diagnose("GC.class_histogram"), "Total +\\d+ +(\\d+)");
    }

    /** It needs {@code -XX:NativeMemoryTracking}, in whose books direct memory is "Other". */
    long directBytes() throws InterruptedException {
        return number(diagnose("VM.native_memory scale=b"), "Other \\(reserved=\\d+, committed=(\\d+)");
    }

    String diagnose(String command) throws InterruptedException {
        return lab.run(Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(), "" + pid(), command);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String protocol() {
        return "blynk";
    }

    @Override
    public Endpoint endpoint() {
        return endpoint;
    }

    @Override
    public List<Tenant> enrol(Shape shape) throws IOException, SQLException {
        return Accounts.create(this, shape);
    }

    /** The time of a Postgres process that has ended is in its parent's books. */
    @Override
    public double cpuSeconds() {
        return jvm().cpuSeconds()
                + postgresProcesses().mapToDouble(Proc::cpuSeconds).sum();
    }

    @Override
    public double compilerSeconds() {
        return jvm().threadsNamed("C\\d Compiler.*").stream()
                .mapToDouble(Proc::ownCpuSeconds)
                .sum();
    }

    private BenchNode with(String setting, Object value) {
        installation.with("PINRELAY_" + setting, value);
        return this;
    }

    private Stream<Proc> postgresProcesses() {
        return Stream.ofNullable(postgres)
                .flatMap(parent -> Stream.concat(Stream.of(parent), parent.children()))
                .map(process -> Proc.of(process.pid()));
    }

    private static long number(String text, String regex) {
        Matcher found = Pattern.compile(regex).matcher(text);
        assertThat(found.find()).as("%s in %s", regex, text).isTrue();
        return Long.parseLong(found.group(1));
    }
}
