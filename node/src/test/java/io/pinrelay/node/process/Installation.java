package io.pinrelay.node.process;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.awaitility.Awaitility.await;

import io.pinrelay.node.storage.UnpackedPostgres;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;

/** Runs {@code ./pinrelay} in a folder of its own, on free loopback ports. Closing it ends all that it started. */
public final class Installation implements AutoCloseable {

    private final Path folder;
    private final Map<String, String> environment =
            new HashMap<>(Map.of("PINRELAY_BIND", "127.0.0.1", "PINRELAY_PORTS", "0", "PINRELAY_TLS_PORTS", "0"));
    private final List<String> launcher =
            new ArrayList<>(List.of(Checkout.ROOT.resolve("pinrelay").toString()));
    private final List<Program> started = new ArrayList<>();

    public Installation(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder).toRealPath();
    }

    public Installation with(String variable, Object value) {
        environment.put(variable, value.toString());
        return this;
    }

    /** See {@link QuickStart}. */
    public Installation quickToStart() throws IOException {
        QuickStart.certificate().forEach(this::with);
        return with("PINRELAY_JAVA_OPTS", QuickStart.javaOptions());
    }

    /** Runs through another program, such as setsid. */
    public Installation through(String... command) {
        launcher.addAll(0, List.of(command));
        return this;
    }

    /** Saves the first start some seconds. It makes the data folder. */
    public Installation withPostgresUnpacked() throws IOException {
        UnpackedPostgres.copyWithDatabaseInto(dataFolder());
        return this;
    }

    /** If the tests run as root, switches to nobody, with a copy of the build that it can read. */
    public Installation withoutRoot() throws IOException {
        if (!System.getProperty("user.name").equals("root")) {
            return this;
        }
        Path copy = folder.resolve("checkout");
        Files.createDirectories(copy.resolve("node/src/main"));
        PathUtils.copyDirectory(
                Checkout.ROOT.resolve("node/target/lib"), Files.createDirectories(copy.resolve("node/target/lib")));
        for (String file : List.of("pom.xml", "node/pom.xml", "pinrelay")) {
            Files.copy(Checkout.ROOT.resolve(file), copy.resolve(file), COPY_ATTRIBUTES);
        }
        Files.copy(Checkout.ROOT.resolve("node/target/pinrelay.jar"), copy.resolve("node/target/pinrelay.jar"));
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        launcher.set(0, copy.resolve("pinrelay").toString());
        return through("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups");
    }

    public Path dataFolder() {
        return folder.resolve("pinrelay-data");
    }

    public Program run(String... arguments) throws IOException {
        if (!environment.getOrDefault("PINRELAY_JAVA_OPTS", "").contains("-XX:AOT")) {
            Checkout.prepare();
        }
        List<String> command = new ArrayList<>(launcher);
        command.addAll(List.of(arguments));
        Path output = Files.createTempFile(folder, "output", ".txt");
        var builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        // The JVM announces its own option variables, which would spoil the output.
        builder.environment().keySet().removeIf(name -> name.matches("PINRELAY_.*|.*JAVA.*_OPTIONS"));
        builder.environment().putAll(environment);
        var program = new Program(builder.start(), output);
        started.add(program);
        return program;
    }

    /** Waits until the spool's file holds this as a newest reading. Until then, a kill may lose it. */
    public void awaitSpooled(double reading) {
        byte[] bytes = ByteBuffer.allocate(Double.BYTES)
                .order(LITTLE_ENDIAN)
                .putDouble(reading)
                .array();
        Path spool = dataFolder().resolve("spool/telemetry.mv");
        await().atMost(Program.PATIENCE)
                .until(() -> Files.readString(spool, ISO_8859_1).contains(new String(bytes, ISO_8859_1)));
    }

    /** The embedded Postgres, if it is running. */
    public Optional<ProcessHandle> postgres() {
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").contains("postgres -D " + dataFolder()))
                .findFirst();
    }

    @Override
    public void close() {
        try {
            for (Program program : started) {
                program.kill();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        postgres().ifPresent(ProcessHandle::destroy);
        await().atMost(Program.PATIENCE).until(() -> postgres().isEmpty());
    }
}
