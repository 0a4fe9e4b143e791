package io.pinrelay.cluster.rig;

import static io.pinrelay.cluster.rig.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.testkit.FreePorts;
import io.pinrelay.testkit.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** A real gdnsd on loopback, asked with dig. It checks the addresses that it is given, so give it loopback ones. */
public final class Gdnsd implements AutoCloseable {
    /** The data of an answer's records, sorted, and the longest time that a resolver may keep any. */
    public record Answer(List<String> data, Duration ttl) {}

    /** Debian keeps it outside the path of ordinary users. */
    private static final String PROGRAM =
            Shell.run("PATH=$PATH:/usr/sbin; command -v gdnsd").strip();

    private final Path folder = Files.createTempDirectory("gdnsd");
    private final Path log = folder.resolve("log");
    private final int port = FreePorts.take(1);
    private Process process;

    /** Writes the {@code config} that is the operator's part. */
    public Gdnsd() throws IOException {
        Files.writeString(
                folder.resolve("config"), """
                options => {
                  listen => 127.0.0.1, dns_port => %d, udp_threads => 1, tcp_threads => 1
                  run_dir => "%s", state_dir => "%s"
                }
                $include{pinrelay.conf}
                """.formatted(port, folder.resolve("run"), folder.resolve("state")));
    }

    public Path folder() {
        return folder;
    }

    /** Gdnsd checks each node once before its first answer, so that is right without a wait. */
    public void restart() throws IOException {
        stop();
        checkconf(folder);
        process = new ProcessBuilder(PROGRAM, "-c", folder.toString(), "start")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        eventually(() -> assertThat(log()).contains("DNS listeners started"));
    }

    /** Has gdnsd read a folder, without serving it or checking any node. It must find nothing to warn of. */
    public static void checkconf(Path folder) {
        assertThat(Shell.run("%s -S -c '%s' checkconf".formatted(PROGRAM, folder)))
                .doesNotContain("warning:", "error:");
    }

    /** Asks as a resolver that passes its client's network on. */
    public Answer ask(String name, String type, String network) {
        String answer = Shell.run(
                "dig -r @127.0.0.1 -p %d +noall +answer +subnet=%s %s. %s".formatted(port, network, name, type));
        List<String[]> records =
                answer.lines().map(line -> line.split("\\s+", 5)).toList();
        long ttl = records.stream()
                .mapToLong(record -> Long.parseLong(record[1]))
                .max()
                .orElse(0);
        return new Answer(records.stream().map(record -> record[4]).sorted().toList(), Duration.ofSeconds(ttl));
    }

    public List<String> addresses(String name, String network) {
        return ask(name, "A", network).data();
    }

    @Override
    public void close() throws IOException {
        stop();
        FileUtils.deleteDirectory(folder.toFile());
    }

    private void stop() {
        if (process != null) {
            process.destroy();
            process.onExit().join();
        }
    }

    private String log() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
