package io.pinrelay.cluster.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A JVM with a network and a process table of its own. What it does to interfaces and firewall stays in there, and the
 * kernel removes all of it, and every process that it started, when it ends.
 */
public final class Sandbox {
    private static final String INSIDE = "pinrelay.sandbox";
    private static final List<String> UNSHARE =
            List.of("unshare", "--net", "--pid", "--fork", "--mount-proc", "--kill-child");

    private Sandbox() {}

    public static boolean isInside() {
        return Boolean.getBoolean(INSIDE);
    }

    /** Why this machine cannot make one, if it cannot. */
    public static Optional<String> obstacle() throws InterruptedException {
        String complaint;
        try {
            Process probe = unshared("sh", "-c", "ip link add name a0 type veth peer name b0 && nft add table ip t")
                    .start();
            complaint = new String(probe.getInputStream().readAllBytes(), UTF_8).strip();
            if (probe.waitFor() == 0) {
                return Optional.empty();
            }
        } catch (IOException e) {
            complaint = e.getMessage();
        }
        return Optional.of("network namespaces need Linux, root, iproute2 and nftables: " + complaint);
    }

    /** Prepares to run a main class in a new sandbox. */
    public static ProcessBuilder java(Class<?> main, String... arguments) {
        // Process 1 is a shell, which collects the orphans that pg_ctl leaves.
        ProcessBuilder builder = unshared(
                "bash",
                "-c",
                "ip link set lo up && \"$@\"; exit",
                "sandbox",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-D" + INSIDE + "=true",
                "-XX:-UsePerfData",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow");
        builder.command().add(main.getName());
        builder.command().addAll(List.of(arguments));
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        return builder;
    }

    private static ProcessBuilder unshared(String... command) {
        var words = new ArrayList<>(UNSHARE);
        words.addAll(List.of(command));
        return new ProcessBuilder(words).redirectErrorStream(true);
    }
}
