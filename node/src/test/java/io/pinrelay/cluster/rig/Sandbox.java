package io.pinrelay.cluster.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinrelay.testkit.Jvm;
import java.io.IOException;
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
            Process probe = unshared(new ProcessBuilder(
                            "sh", "-c", "ip link add name a0 type veth peer name b0 && nft add table ip t"))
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
        ProcessBuilder builder =
                Jvm.likeThis(List.of("-D" + INSIDE + "=true", "-XX:-UsePerfData"), main, List.of(arguments));
        // Process 1 is a shell, which collects the orphans that pg_ctl leaves.
        builder.command().addAll(0, List.of("bash", "-c", "ip link set lo up && \"$@\"; exit", "sandbox"));
        return unshared(builder);
    }

    private static ProcessBuilder unshared(ProcessBuilder builder) {
        builder.command().addAll(0, UNSHARE);
        return builder.redirectErrorStream(true);
    }
}
