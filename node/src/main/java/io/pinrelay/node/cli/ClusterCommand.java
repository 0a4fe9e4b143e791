package io.pinrelay.node.cli;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.Host;
import io.pinrelay.node.Setting;
import io.pinrelay.node.Settings;
import io.pinrelay.node.local.Child;
import io.pinrelay.node.local.Controls;
import io.pinrelay.node.local.LocalCluster;
import io.pinrelay.node.local.Region;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "cluster", description = "Runs a cluster on this machine.", subcommands = ClusterCommand.Up.class)
final class ClusterCommand {
    @Command(
            name = "up",
            description = {
                "Runs three regional nodes and their Postgres on loopback, until Ctrl-C.",
                "Their ports count up from the first of --ports and of --tls-ports. Their data is in the folder"
                        + " cluster under --data-dir. Other settings hold for all three."
            },
            subcommands = OneNode.class)
    static final class Up extends BaseCommand implements Callable<Integer> {
        @Spec
        @SuppressWarnings("NullAway.Init") // Set by picocli.
        private CommandSpec self;

        @Override
        public Integer call() throws InterruptedException {
            Settings settings = settings();
            List<String> child =
                    new ArrayList<>(self.root().commandLine().getParseResult().originalArgs());
            child.add(OneNode.NAME);
            CompletableFuture<Void> stop = StopSignal.intercept();
            try (LocalCluster cluster = new LocalCluster(settings, child, out())) {
                out().println("Starting the nodes.");
                CompletableFuture<String> fingerprint = cluster.startAll();
                CompletableFuture.anyOf(stop, fingerprint).join();
                if (!stop.isDone()) {
                    greet(settings, cluster, fingerprint.join());
                    new Controls(cluster, out()).runUntil(stop);
                }
            } catch (CompletionException e) {
                // Ctrl-C also reaches the nodes, and ends those that are starting.
                if (!stop.isDone()) {
                    throw e.getCause() instanceof StartFailure failure ? failure : e;
                }
            }
            return ExitCode.OK;
        }

        private void greet(Settings settings, LocalCluster cluster, String fingerprint) {
            out().printf("%nThe cluster is running.%n%n");
            Table nodes = new Table("NODE", "PLAIN (DEVICES)", "TLS (APPS, DEVICES)");
            for (Region region : cluster.regions()) {
                nodes.add(
                        region.name(),
                        Host.withPort(Region.LOOPBACK, region.plainPort()),
                        Host.withPort(Region.LOOPBACK, region.tlsPort()));
            }
            nodes.print(out());
            out().println();

            Table facts = new Table("Certificate SHA-256", fingerprint);
            if (cluster.generatedPassword() != null) {
                facts.add("Admin e-mail", settings.adminEmail());
                facts.add("Admin password", cluster.generatedPassword());
            }
            facts.add(
                    "Play a device",
                    "pinrelay simulate --port " + cluster.regions().get(1).plainPort());
            facts.add(
                    "List the nodes", "pinrelay node list " + Setting.DATA_DIR.flag() + " " + quoted(cluster.folder()));
            facts.print(out());
            out().printf("%n%s%n%n", Controls.HELP);
        }

        private static String quoted(Path path) {
            String text = path.toString();
            return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
        }
    }

    /** As a subcommand, it takes the flags that its supervisor was given, and its own win over those. */
    @Command(name = OneNode.NAME, hidden = true)
    static final class OneNode extends BaseCommand implements Runnable {
        static final String NAME = "one-node";

        @Parameters(paramLabel = "CLUSTER_FOLDER")
        private Path cluster = Path.of("");

        @Override
        public void run() {
            Child.run(settings(), cluster, StopSignal.intercept(), out());
        }
    }
}
