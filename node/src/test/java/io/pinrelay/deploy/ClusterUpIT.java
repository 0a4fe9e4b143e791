package io.pinrelay.deploy;

import static io.pinrelay.cluster.rig.Waiting.eventually;
import static io.pinrelay.cluster.rig.Waiting.firstSuccess;
import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.cluster.rig.Pair;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.node.process.Installation;
import io.pinrelay.node.process.Program;
import io.pinrelay.node.process.QuickStart;
import io.pinrelay.node.storage.UnpackedPostgres;
import io.pinrelay.testkit.FreePorts;
import io.pinrelay.testkit.Shell;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ClusterUpIT {
    @TempDir
    Path folder;

    private Installation pinrelay;

    @BeforeEach
    void install() throws IOException {
        pinrelay = new Installation(folder).with("PINRELAY_JAVA_OPTS", QuickStart.javaOptions());
    }

    @AfterEach
    void uninstall() {
        pinrelay.close();
        eventually(() -> assertThat(processes()).isEmpty());
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aKilledNodeIsTakenOverAndNothingOutlivesTheCommand() throws Exception {
        // As in a terminal, it has a process group of its own, and SIGINT is not ignored.
        Program cluster = pinrelay.through("setsid", "env", "--default-signal=INT")
                .run("cluster", "up", "--registration", "open");
        cluster.awaitOutput("Type kill");
        Greeting greeting = Greeting.in(cluster::output);
        Endpoint eu = endpoint(cluster, "eu");
        Endpoint us = endpoint(cluster, "us");
        Endpoint asia = endpoint(cluster, "asia");
        assertThat(pinrelay.run("cluster", "up").failsInOneLine()).contains("is running on the data folder");

        Credentials owner;
        String token;
        try (Account account = Account.register(eu)) {
            token = account.with(dashboard(onPin("BUTTON", 1, "V1"))).token(0);
            owner = account.credentials();
        }
        new Pair(eu.device().login(token), us.app().login(owner)).relay().close();
        cluster.awaitOutput("eu: up, 1 account");

        type(cluster, "kill mars\n Kill  EU \nstop eu\n");
        cluster.awaitOutput("(?s)Type kill.*Type kill.*eu +\\| killed by signal 9\n.*eu is not running.*eu: down");
        firstSuccess(() -> new Pair(us.device().login(token), asia.app().login(owner)).relay())
                .close();
        String[] list = cluster.awaitOutput("pinrelay (node list .*)").split(" ", -1);
        assertThat(pinrelay.run(list).succeeds()).containsPattern("eu +eu +down");

        type(cluster, "start eu\n");
        cluster.awaitOutput("(?s)eu: down.*eu +\\| running as");
        Account.login(eu, owner).close();

        Shell.signal("INT", -cluster.pid());
        assertThat(cluster.succeeds()).doesNotContain("Could not stop", "\tat ");
        assertThat(processes()).isEmpty();
        assertThat(pinrelay.dataFolder().toFile().list()).containsExactly("cluster");

        Program again = pinrelay.run("cluster", "up").input("");
        again.awaitOutput("Type kill");
        assertThat(Greeting.in(again::output)).isEqualTo(greeting);
        Account.login(endpoint(again, "asia"), greeting.admin()).close();
        Account.login(endpoint(again, "us"), owner).close();
        assertThat(processes())
                .filteredOn(command -> command.contains("one-node"))
                .hasSize(3);
        again.kill();
        eventually(() -> assertThat(processes()).isEmpty());
    }

    @Test
    void aFailedStartSaysWhyAndLeavesNothingRunning() throws Exception {
        int first = FreePorts.take(3);
        try (var taken = new ServerSocket(first + 1, 1, InetAddress.getLoopbackAddress())) {
            assertThat(pinrelay.run("cluster", "up", "--ports", "" + first).failsInOneLine())
                    .contains("us cannot have port " + taken.getLocalPort(), "in use", "--ports");
        }
        assertThat(pinrelay.run("cluster", "up", "--database-url", "postgres://u@127.0.0.1:1/d")
                        .failsInOneLine())
                .contains("unset PINRELAY_DATABASE_URL");

        UnpackedPostgres.copyInto(pinrelay.dataFolder().resolve("cluster"));
        Path nodes = Files.createDirectories(pinrelay.dataFolder().resolve("cluster/nodes"));
        Files.createFile(nodes.resolve("asia"));
        Program cluster = pinrelay.run("cluster", "up");
        assertThat(cluster.exitStatus()).isOne();
        assertThat(cluster.output()).contains("a file is in the way").endsWith("pinrelay: asia did not start\n");
        assertThat(processes()).isEmpty();
    }

    private static Endpoint endpoint(Program cluster, String name) {
        String[] ports = cluster.awaitOutput("\n" + name + " +127.0.0.1:(.*)").split(" +127.0.0.1:", -1);
        return new Endpoint("127.0.0.1", Integer.parseInt(ports[0]), Integer.parseInt(ports[1]));
    }

    /** Leaves the input open. */
    private static void type(Program cluster, String lines) throws IOException {
        Files.writeString(Path.of("/proc/" + cluster.pid() + "/fd/0"), lines);
    }

    /** The nodes and Postgres. */
    private List<String> processes() {
        return ProcessHandle.allProcesses()
                .flatMap(process -> process.info().commandLine().stream())
                .filter(command -> command.contains(pinrelay.dataFolder().toString()))
                .toList();
    }
}
