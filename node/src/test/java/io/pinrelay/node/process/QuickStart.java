package io.pinrelay.node.process;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Dashboards;
import io.pinrelay.node.storage.TestDatabase;
import io.pinrelay.node.tls.Certificate;
import io.pinrelay.node.tls.SelfSigned;
import io.pinrelay.testkit.FreePorts;
import io.pinrelay.testkit.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/** Settings that take most of the work out of a start, for the many tests that are not about it. */
public final class QuickStart {
    /** A test is too short for the optimising compiler and G1 to earn their time back. */
    public static final String LIGHT_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms160m -Xmx512m";

    private QuickStart() {}

    /** Finding an RSA key takes as long as the rest of a first start. */
    public static Map<String, String> certificate() {
        String pair = Kept.file("certificate.pem", file -> {
                    Certificate made = SelfSigned.create(List.of("localhost", "127.0.0.1"));
                    Files.writeString(file, made.chain() + made.key());
                })
                .toString();
        return Map.of("PINRELAY_TLS_CERT", pair, "PINRELAY_TLS_KEY", pair);
    }

    /** Unlike the launcher's cache, this one also has the classes of a first start, of a cluster and of Kafka's clients. */
    public static String javaOptions() throws IOException {
        long build = Files.getLastModifiedTime(Checkout.ROOT.resolve("node/target/pinrelay.jar"))
                .toMillis();
        return LIGHT_JVM
                + " -XX:+UnlockDiagnosticVMOptions -XX:-AOTReplayTraining -Xlog:aot*=off,cds*=off -XX:AOTCache="
                + Kept.file(build + ".aot", QuickStart::train);
    }

    private static void train(Path cache) throws IOException, InterruptedException {
        try (var earlier = Files.newDirectoryStream(cache.getParent(), "*.aot")) {
            for (Path stale : earlier) {
                Files.delete(stale);
            }
        }
        Path folder = Files.createTempDirectory("pinrelay-training");
        try (var database = new TestDatabase(folder.resolve("database"));
                var pinrelay = new Installation(folder)) {
            certificate().forEach(pinrelay::with);
            Program node = pinrelay.with("PINRELAY_JAVA_OPTS", LIGHT_JVM + " -XX:AOTCacheOutput=" + cache)
                    .run(
                            "--database-url=" + database.setting(),
                            "--cluster-address=127.0.0.1:" + FreePorts.take(3),
                            "--redis-url=redis://127.0.0.1:" + FreePorts.take(1),
                            "--kafka=127.0.0.1:" + FreePorts.take(1),
                            "--registration=open");
            try (Account account = Account.register(node.endpoint()).with(Dashboards.dashboard())) {
                account.device(0).write("vw·1·1");
            }
            Shell.signal("TERM", node.pid());
            node.succeeds();
        }
        PathUtils.deleteDirectory(folder);
    }
}
