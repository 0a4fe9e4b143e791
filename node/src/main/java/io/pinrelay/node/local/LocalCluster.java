package io.pinrelay.node.local;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.Failures;
import io.pinrelay.node.Setting;
import io.pinrelay.node.Settings;
import io.pinrelay.node.storage.DataFolder;
import io.pinrelay.routing.NodeSummary;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Three nodes as child processes, and their Postgres. Only one thread may use it. */
public final class LocalCluster implements Closeable {
    private final Path folder;
    private final DataFolder lock;
    private final List<Region> regions;
    private final @Nullable String generatedPassword;
    private final SharedPostgres postgres;
    private final List<String> childArguments;
    private final PrintWriter out;
    private final Map<Region, NodeProcess> processes = new HashMap<>();

    /**
     * Starts Postgres, but no node yet.
     *
     * @param childArguments those that have this program run a {@link Child}, but for the cluster's folder and the flags
     */
    public LocalCluster(Settings settings, List<String> childArguments, PrintWriter out) {
        if (settings.databaseUrl() != null) {
            throw new StartFailure("a local cluster has its own Postgres: unset " + Setting.DATABASE_URL.variable());
        }
        if (!settings.bindsAllInterfaces() && !settings.bind().equals(Region.LOOPBACK)) {
            throw new StartFailure(
                    "a local cluster listens only on " + Region.LOOPBACK + ": unset " + Setting.BIND.variable());
        }
        this.childArguments = childArguments;
        this.out = out;
        folder = ClusterFolder.of(settings);
        lock = DataFolder.lock(folder);
        regions = Region.planned(settings);
        generatedPassword = settings.adminPassword() == null ? ClusterFolder.generatedPassword(folder) : null;
        postgres = SharedPostgres.start(folder);
    }

    public Path folder() {
        return folder;
    }

    public List<Region> regions() {
        return regions;
    }

    /** The admin's first password, unless the settings give one or gave it then. */
    public @Nullable String generatedPassword() {
        return generatedPassword;
    }

    /** Gives the certificate's fingerprint once all nodes serve, and fails as soon as one does not start. */
    @SuppressWarnings("FutureReturnValueIgnored") // Completing a future cannot fail.
    public CompletableFuture<String> startAll() {
        CompletableFuture<String> all = regions.stream()
                .map(region -> launch(region).ready())
                .reduce((one, other) -> one.thenCombine(other, (fingerprint, same) -> fingerprint))
                .orElseThrow();
        processes
                .values()
                .forEach(node -> node.ready().exceptionally(failure -> {
                    all.completeExceptionally(failure);
                    return "";
                }));
        return all;
    }

    public boolean isRunning(Region region) {
        NodeProcess process = processes.get(region);
        return process != null && process.isAlive();
    }

    public void start(Region region) {
        launch(region);
    }

    /** Returns at once, while the node drains. */
    @SuppressWarnings("FutureReturnValueIgnored") // The process reports its own end.
    public void stop(Region region) {
        Objects.requireNonNull(processes.get(region)).stop();
    }

    public void kill(Region region) {
        Objects.requireNonNull(processes.get(region)).kill().join();
    }

    /** What Postgres knows of the nodes. Blocks. */
    public List<NodeSummary> nodes() throws IOException {
        return postgres.nodes();
    }

    @Override
    public void close() {
        try (lock;
                postgres) {
            processes.values().stream().map(NodeProcess::stop).toList().forEach(CompletableFuture::join);
        } catch (IOException e) {
            throw Failures.of("cannot stop the embedded Postgres", e);
        }
    }

    /** The child gets this process's JVM options and settings, and then the flags that set it apart. */
    private NodeProcess launch(Region region) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-jar", System.getProperty("java.class.path")));
        command.addAll(childArguments);
        command.add(folder.toString());
        region.settings(folder).forEach((setting, value) -> command.add(setting.flag() + "=" + value));

        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put(Setting.DATABASE_URL.variable(), postgres.url());
        if (generatedPassword != null) {
            builder.environment().put(Setting.ADMIN_PASSWORD.variable(), generatedPassword);
        }
        NodeProcess process = new NodeProcess(region.name(), builder, out);
        processes.put(region, process);
        return process;
    }
}
