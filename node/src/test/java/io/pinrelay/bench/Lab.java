package io.pinrelay.bench;

import io.pinrelay.node.process.Programs;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.IOConsumer;

/** What one part works with. Closing it, as the JVM's end does, ends all that the part started, and deletes its files. */
final class Lab implements Closeable {
    static final String SERVER_CORE = "0";
    static final String LOAD_CORE = "1";
    static final String BOTH_CORES = "0,1";

    final Plan plan;
    final Report report;
    final Path folder = Files.createTempDirectory("pinrelay-bench");

    /** Every server has the same, so that a handshake is the same work for each. */
    final Path certificate = folder.resolve("certificate.pem");

    final Path key = folder.resolve("key.pem");

    private final List<Closeable> started = new ArrayList<>();

    Lab(Plan plan, Report report) throws IOException, InterruptedException {
        this.plan = plan;
        this.report = report;
        Runtime.getRuntime().addShutdownHook(new Thread(() -> IOUtils.closeQuietly(this)));
        run(
                "openssl",
                "req",
                "-x509",
                "-newkey",
                "rsa:2048",
                "-nodes",
                "-subj",
                "/CN=localhost",
                "-keyout",
                key.toString(),
                "-out",
                certificate.toString());
    }

    /** A program that {@code bench/build} has compiled. */
    static String tool(String name) {
        return Path.of("..", "target", "bench", name)
                .toAbsolutePath()
                .normalize()
                .toString();
    }

    /** The cases with these names, or all if none is named. */
    static <T> List<Map.Entry<String, T>> choose(SequencedMap<String, T> cases, List<String> names) {
        if (!cases.keySet().containsAll(names)) {
            throw new IllegalArgumentException(names + " are not all among " + cases.keySet());
        }
        return cases.entrySet().stream()
                .filter(each -> names.isEmpty() || names.contains(each.getKey()))
                .toList();
    }

    synchronized void atEnd(Closeable ending) {
        started.add(ending);
    }

    /** Gives the output of a command, which must succeed. */
    String run(String... command) throws InterruptedException {
        return Programs.start(new ProcessBuilder(command), folder).succeeds();
    }

    @Override
    public synchronized void close() throws IOException {
        if (!Files.exists(folder)) {
            return;
        }
        try {
            IOConsumer.forAll(Closeable::close, started.reversed());
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }
}
