package io.pinrelay.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.cluster.rig.Sandbox;
import io.pinrelay.node.process.Checkout;
import io.pinrelay.node.process.Program;
import io.pinrelay.node.process.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Makes a {@link Sandbox} a machine to install things on. What is written to its system folders goes to memory, where
 * nothing outside sees it, so files and users can have their real names.
 */
final class Machine {
    static final Path CHECKOUT = Checkout.ROOT;
    static final Path SCRATCH = Path.of("/run/scratch");

    private static final Map<String, String> ENVIRONMENT = Map.of(
            "PATH",
            "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
            "JAVA_HOME",
            System.getProperty("java.home"));

    Machine() throws IOException, InterruptedException {
        assertThat(Sandbox.isInside()).as("in a sandbox").isTrue();
        Process mounts = new ProcessBuilder("bash", "-ec", """
                        mount -t tmpfs -o mode=755 none /run
                        for folder in /etc /opt /usr/local/bin /var/lib; do
                          layer=/run/layers$folder
                          mkdir -p $layer/upper $layer/work
                          mount -t overlay -o lowerdir=$folder,upperdir=$layer/upper,workdir=$layer/work none $folder
                        done
                        """).inheritIO().start();
        assertThat(mounts.waitFor()).as("the status of the mounts").isZero();
        Files.createDirectory(SCRATCH);
    }

    /** The program gets none of the tests' own environment. */
    Program start(Map<String, String> environment, List<String> command) {
        var builder = new ProcessBuilder(command).directory(CHECKOUT.toFile());
        builder.environment().clear();
        builder.environment().putAll(ENVIRONMENT);
        builder.environment().putAll(environment);
        return Programs.start(builder, SCRATCH);
    }

    Program start(String script) {
        return start(Map.of(), List.of("bash", "-euc", script));
    }

    /** Runs lines of bash in the checkout, all of which must succeed, and returns what they print. */
    String run(String script) throws InterruptedException {
        return start(script).succeeds().strip();
    }

    /** The script finds the checkout empty, and no Maven on its path. */
    Program startWithoutBuildTools(String script) {
        String hide = """
                for maven in $(type -ap mvn); do [ ! -f "$maven" ] || mount --bind /dev/null "$maven"; done
                [ -z "$(type -ap mvn)" ]
                mount -t tmpfs none "$PWD"
                cd /run
                """;
        return start(Map.of(), List.of("unshare", "--mount", "bash", "-euc", hide + script));
    }

    /** Makes a network namespace of this name, plugged into a bridge that exists. */
    void addHost(String name, String bridge, String addressAndPrefix) throws InterruptedException {
        run("""
                ip netns add %1$s
                ip link add name to-%1$s type veth peer name eth0 netns %1$s
                ip link set to-%1$s master %2$s up
                ip -n %1$s link set lo up
                ip -n %1$s address add %3$s dev eth0
                ip -n %1$s link set eth0 up
                """.formatted(name, bridge, addressAndPrefix));
    }

    static String searchPath() {
        return ENVIRONMENT.get("PATH");
    }
}
