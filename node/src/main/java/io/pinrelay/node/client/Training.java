package io.pinrelay.node.client;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.pinrelay.node.Foundation;
import io.pinrelay.node.Node;
import io.pinrelay.node.Passwords;
import io.pinrelay.node.Setting;
import io.pinrelay.node.Settings;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Framing;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.net.NetSocket;
import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Map;

/** The short life of a throw-away node, from which the JVM learns what to keep ready for later starts. */
public final class Training {
    private static final String LOOPBACK = "127.0.0.1";
    private static final int PATIENCE_SECONDS = 60;
    private static final int PING_ID = 3;

    private Training() {}

    /**
     * The operator's settings are not read, so nothing but the folder is touched. It is played twice: what only a first start
     * needs would take up memory in every node, so the JVM watches the second.
     */
    public static void play(Path folder) throws IOException {
        Path kept = folder.resolve("admin-password");
        String password = Files.exists(kept) ? Files.readString(kept) : Passwords.random();
        Settings settings = Settings.of(
                Map.of(),
                Map.of(
                        Setting.DATA_DIR,
                        folder.toString(),
                        Setting.BIND,
                        LOOPBACK,
                        Setting.PORTS,
                        "0",
                        Setting.TLS_PORTS,
                        "0",
                        Setting.ADMIN_PASSWORD,
                        password));
        Vertx clients = Foundation.newVertx();
        try (Node node = Node.start(settings, InstantSource.system());
                AppClient app =
                        new AppClient(new Server(clients, LOOPBACK, node.tlsPort(), true, node.fingerprint()))) {
            Files.writeString(kept, password);
            app.logIn(settings.adminEmail(), password);
            String token = new Provisioner(app).simulatedDevices(1).getFirst();
            Server plain = new Server(clients, LOOPBACK, node.plainPort(), false, null);
            try {
                plain.connect()
                        .compose(socket -> report(socket, token))
                        .timeout(PATIENCE_SECONDS, SECONDS)
                        .await();
            } finally {
                Reference.reachabilityFence(plain);
            }
        }
    }

    /** Completes when the login and the ping behind the reading have been answered. */
    private static Future<Void> report(NetSocket socket, String token) {
        Promise<Void> answered = Promise.promise();
        Link device = new Link(
                socket,
                Framing.DEVICE,
                frame -> {
                    if (frame.id() == PING_ID) {
                        answered.tryComplete();
                    }
                },
                () -> answered.tryFail("the node hung up"));
        device.send(Command.DEVICE_LOGIN, token);
        device.send(Command.WRITE, "vw", "0", "21.5");
        device.send(Command.PING);
        return answered.future();
    }
}
