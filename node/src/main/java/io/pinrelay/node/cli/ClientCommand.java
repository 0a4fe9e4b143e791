package io.pinrelay.node.cli;

import static java.util.Objects.requireNonNullElse;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.Settings;
import io.pinrelay.node.client.AppClient;
import io.pinrelay.node.client.Provisioner;
import io.pinrelay.node.client.Server;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that reaches a running node through its ports: by default, the node that the settings describe. */
abstract class ClientCommand extends BaseCommand {
    @Option(names = "--email", paramLabel = "EMAIL", description = "The account. Default: the admin.")
    private @Nullable String email;

    @Option(names = "--host", paramLabel = "HOST", description = "The node. Default: this machine.")
    private @Nullable String host;

    @Option(names = "--port", paramLabel = "PORT", description = "Default: the first of --ports, or of --tls-ports.")
    private @Nullable Integer port;

    @Option(names = "--tls", description = "Use TLS, and check the certificate as a browser does.")
    private boolean tls;

    @Option(names = "--fingerprint", paramLabel = "SHA256", description = "Use TLS, and trust this certificate alone.")
    private @Nullable String fingerprint;

    final Server server(Vertx vertx, Settings settings) {
        List<Integer> ports = usesTls() ? settings.tlsPorts() : settings.ports();
        int chosen = requireNonNullElse(port, ports.isEmpty() ? 0 : ports.get(0));
        if (chosen < 1 || chosen > 65_535) {
            throw new StartFailure("give the node's port, from 1 to 65535, with --port");
        }
        return new Server(vertx, host(settings), chosen, usesTls(), fingerprint);
    }

    /** Logs in to the account, asking for its password unless the settings hold it. */
    final <T> T provision(Server server, Settings settings, Function<Provisioner, T> work) {
        if (!usesTls() && !host(settings).matches("localhost|::1|127(\\.\\d+){3}")) {
            throw new StartFailure("a password crosses a network only over TLS: add --tls or --fingerprint");
        }
        String account = requireNonNullElse(email, settings.adminEmail());
        String password = account.equalsIgnoreCase(settings.adminEmail()) && settings.adminPassword() != null
                ? settings.adminPassword()
                : PasswordInput.read(account);
        try (AppClient app = new AppClient(server)) {
            app.logIn(account, password);
            return work.apply(new Provisioner(app));
        }
    }

    private boolean usesTls() {
        return tls || fingerprint != null;
    }

    private String host(Settings settings) {
        return requireNonNullElse(host, settings.bindsAllInterfaces() ? "127.0.0.1" : settings.bind());
    }
}
