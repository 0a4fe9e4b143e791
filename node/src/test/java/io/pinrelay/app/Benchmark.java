package io.pinrelay.app;

import io.pinrelay.e2e.BrowserProgram;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.node.Node;
import io.pinrelay.node.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/** What {@code ./dev bench app} runs: a node in this JVM, and Chromium at it. */
public final class Benchmark {
    private Benchmark() {}

    public static void main(String[] arguments) throws Exception {
        Path folder = Files.createTempDirectory("pinrelay-bench");
        Settings settings = Settings.of(Map.of(
                "PINRELAY_DATA_DIR", folder.toString(),
                "PINRELAY_BIND", "127.0.0.1",
                "PINRELAY_PORTS", "0",
                "PINRELAY_TLS_PORTS", "0",
                "PINRELAY_REGISTRATION", "open",
                "PINRELAY_MESSAGE_RATE", "100000"));
        boolean met = true;
        try (Node node = Node.start(settings, InstantSource.system());
                BrowserProgram chromium = new BrowserProgram()) {
            Endpoint endpoint = new Endpoint("127.0.0.1", node.plainPort(), node.tlsPort());
            met &= new FirstLoad(chromium.browser(), endpoint).measure();
            met &= new BusyDashboard(chromium.browser(), endpoint).measure();
        } finally {
            PathUtils.deleteDirectory(folder);
        }
        System.exit(met ? 0 : 1);
    }
}
