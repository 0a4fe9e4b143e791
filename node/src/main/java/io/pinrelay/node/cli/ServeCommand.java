package io.pinrelay.node.cli;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.Host;
import io.pinrelay.node.Node;
import io.pinrelay.node.Setting;
import io.pinrelay.node.Settings;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;

@Command(name = "serve", description = "Runs a node in the foreground.", abbreviateSynopsis = true, sortOptions = false)
final class ServeCommand extends BaseCommand implements Runnable {
    private static final int LONGEST_REDIRECT_HOST = 31;

    @Override
    public void run() {
        serve(settings(), out());
    }

    static void serve(Settings settings, PrintWriter out) {
        CompletableFuture<Void> stop = StopSignal.intercept();
        try (Node node = Node.start(settings, InstantSource.system())) {
            out.print(greeting(settings, node));
            out.flush();
            CompletableFuture.anyOf(stop, node.displaced().toCompletionStage().toCompletableFuture())
                    .join();
            if (!stop.isDone()) {
                throw new StartFailure("stopped, because another node has taken over the database " + node.database());
            }
        }
    }

    private static String greeting(Settings settings, Node node) {
        StringBuilder text = new StringBuilder("Pinrelay is running.\n");
        String host = reachableHost(settings);
        if (!node.tlsPorts().isEmpty()) {
            text.append(row("In a browser", "https://" + Host.withPort(host, node.tlsPort())));
        }
        if (!node.plainPorts().isEmpty()) {
            text.append(row("Plain (devices)", addresses(host, node.plainPorts())));
        }
        if (!node.tlsPorts().isEmpty()) {
            text.append(row("TLS (apps, devices)", addresses(host, node.tlsPorts())));
            text.append(row("Certificate SHA-256", node.fingerprint()));
        }
        InetSocketAddress cluster = settings.cluster().address();
        if (cluster != null) {
            text.append(row("Cluster address", Host.withPort(cluster.getHostString(), cluster.getPort())));
        }
        text.append(row("Data folder", settings.dataDir().toString()));
        if (node.generatedPassword() != null) {
            text.append(row("Admin e-mail", settings.adminEmail()));
            text.append(row("Admin password", node.generatedPassword()));
            text.append("The password is shown only this once; pinrelay user reset-password makes a new one.\n");
        }
        String publicHost = settings.cluster().publicHost();
        if (publicHost != null && publicHost.length() > LONGEST_REDIRECT_HOST) {
            text.append(
                    "%s is over %d characters, too long for old firmware: devices are only tunnelled to this node.%n"
                            .formatted(Setting.PUBLIC_HOST.variable(), LONGEST_REDIRECT_HOST));
        }
        return text.toString();
    }

    private static String reachableHost(Settings settings) {
        if (settings.entryHost() != null) {
            return settings.entryHost();
        }
        return settings.bindsAllInterfaces() ? Host.address() : settings.bind();
    }

    private static String addresses(String host, List<Integer> ports) {
        return ports.stream().map(port -> Host.withPort(host, port)).collect(Collectors.joining("  "));
    }

    private static String row(String label, String value) {
        return "  %-21s%s%n".formatted(label, value);
    }
}
