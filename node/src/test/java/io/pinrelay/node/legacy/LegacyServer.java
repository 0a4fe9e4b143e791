package io.pinrelay.node.legacy;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.storage.Database;
import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.e2e.client.Json;
import io.pinrelay.node.Foundation;
import io.pinrelay.node.storage.DatabaseUrl;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.file.PathUtils;

/** Writes a data folder as a legacy server would, and imports it in this JVM. */
public record LegacyServer(Path folder) {
    public static final Path SAMPLE = Path.of("src/test/resources/legacy").toAbsolutePath();

    /** What an import printed, without its progress and its times. */
    public record Outcome(List<String> lines, int problems) {
        public List<String> findings() {
            return lines.stream()
                    .filter(line -> line.matches("(note|problem): .*"))
                    .toList();
        }
    }

    public static LegacyServer copyOfSample(Path folder) throws IOException {
        PathUtils.copyDirectory(SAMPLE, Files.createDirectories(folder));
        return new LegacyServer(folder);
    }

    public static ObjectNode account(Credentials user, long savedAt, ObjectNode... dashboards) {
        ObjectNode account = Json.object("appName: 'Blynk', lastModifiedTs: " + savedAt)
                .put("email", user.email())
                .put("pass", user.hash());
        account.putObject("profile").putArray("dashBoards").addAll(List.of(dashboards));
        return account;
    }

    public Path fileOf(String email) {
        return folder.resolve(email + ".Blynk.user");
    }

    public void save(ObjectNode account) throws IOException {
        Files.writeString(fileOf(account.get("email").asText()), account.toString());
    }

    /** Appends a record to a file, such as {@code 1-0_v5_minute}. */
    public void record(String email, String file, long time, double mean) throws IOException {
        Files.write(
                Files.createDirectories(folder.resolve("data/" + email)).resolve("history_" + file + ".bin"),
                ByteBuffer.allocate(16).putDouble(mean).putLong(time).array(),
                CREATE,
                APPEND);
    }

    public Outcome importInto(DatabaseUrl url) {
        return importInto(url, () -> false);
    }

    /** The import asks between its steps whether to stop. */
    public Outcome importInto(DatabaseUrl url, BooleanSupplier stop) {
        return on(url, stop, (work, database) -> work.run(url, database));
    }

    public Outcome dryRun(DatabaseUrl url) {
        return on(url, () -> false, LegacyImport::rehearse);
    }

    public Outcome dryRun() {
        return play(() -> false, null, LegacyImport::rehearse);
    }

    private Outcome on(DatabaseUrl url, BooleanSupplier stop, BiConsumer<LegacyImport, Database> how) {
        Vertx vertx = Foundation.newVertx();
        try {
            return play(stop, new Database(vertx, url.settled().connectOptions(), 1, Duration.ofSeconds(60)), how);
        } finally {
            vertx.close().await();
        }
    }

    private Outcome play(BooleanSupplier stop, Database database, BiConsumer<LegacyImport, Database> how) {
        StringWriter text = new StringWriter();
        Report report = new Report(new PrintWriter(text), stop);
        how.accept(new LegacyImport(LegacyFolder.open(folder), "owner@example.com", report), database);
        return new Outcome(
                text.toString()
                        .lines()
                        .filter(line -> !line.matches("[\\w ]+: [\\d,]+ of [\\d,]+"))
                        .map(line -> line.replaceFirst(" \\([\\d.]+ s\\)$", ""))
                        .toList(),
                report.problems());
    }
}
