package io.pinrelay.node.legacy;

import io.pinrelay.core.history.Step;
import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.node.Foundation;
import io.pinrelay.node.Settings;
import io.pinrelay.node.cli.Main;
import io.pinrelay.telemetry.store.History;
import io.pinrelay.telemetry.store.Unstored;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;

/** What {@code ./dev bench import} runs: the command, in a process of its own, on a made-up folder and a new database. */
public final class Benchmark {
    private static final double TARGET_SECONDS = 120;
    private static final long END = 1_735_734_600_000L;
    private static final List<String> SERIES = List.of("1-0_v0", "1-1_v0");
    private static final Map<String, Step> FILES =
            Map.of("minute", Step.MINUTE, "hourly", Step.HOUR, "daily", Step.DAY);
    private static final Map<Step, Integer> RECORDS = Map.of(Step.MINUTE, 350, Step.HOUR, 120, Step.DAY, 30);
    private static final int RECORDS_PER_ACCOUNT = 1_000;

    private Benchmark() {}

    /** Takes the number of accounts, and of those with a password. Exits with 0 only if all arrived in time. */
    public static void main(String[] arguments) throws Exception {
        int accounts = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 10_000;
        int passwords = arguments.length > 1 ? Integer.parseInt(arguments[1]) : accounts;
        Path folder = Files.createTempDirectory("pinrelay-bench");
        boolean met;
        try {
            LegacyServer legacy = new LegacyServer(Files.createDirectory(folder.resolve("legacy")));
            write(legacy, accounts, passwords);
            met = timeImport(legacy.folder(), folder.resolve("data")) <= TARGET_SECONDS
                    && check(folder.resolve("data"), accounts, passwords);
        } finally {
            PathUtils.deleteDirectory(folder);
        }
        System.exit(met ? 0 : 1);
    }

    /** Each account is the sample's larger one: 2 dashboards, 26 widgets and 3 devices. */
    private static void write(LegacyServer legacy, int accounts, int passwords) throws IOException {
        String model = Files.readString(new LegacyServer(LegacyServer.SAMPLE).fileOf("alice@example.com"));
        Random random = new Random(1);
        for (int number = 0; number < accounts; number++) {
            Credentials user = Credentials.of("user" + number + "@example.com", "password " + number);
            Files.writeString(
                    legacy.fileOf(user.email()),
                    model.replace("alice@example.com", user.email())
                            .replaceFirst("(?<=\"pass\":\")[^\"]+", number < passwords ? user.hash() : "")
                            .replaceAll("(?<=\"token\":\").{8}", "%08d".formatted(number)));
            Path history = Files.createDirectories(legacy.folder().resolve("data/" + user.email()));
            for (String series : SERIES) {
                for (var file : FILES.entrySet()) {
                    Files.write(
                            history.resolve("history_%s_%s.bin".formatted(series, file.getKey())),
                            records(file.getValue(), random));
                }
            }
        }
    }

    private static byte[] records(Step step, Random random) {
        ByteBuffer records = ByteBuffer.allocate(16 * RECORDS.get(step));
        for (int age = RECORDS.get(step); age > 0; age--) {
            records.putDouble(random.nextDouble() * 100).putLong(step.startOf(END) - age * step.millis());
        }
        return records.array();
    }

    /** Gives the seconds from the start of the process until all but the passwords is stored. */
    private static double timeImport(Path legacy, Path data) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+UseSerialGC",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "import",
                        "legacy",
                        legacy.toString(),
                        "--data-dir=" + data)
                .redirectError(Redirect.INHERIT)
                .start();
        double seconds = Double.NaN;
        for (String line : (Iterable<String>) process.inputReader().lines()::iterator) {
            if (line.startsWith("History: ")) {
                seconds = (System.nanoTime() - start) / 1e9;
            }
            if (!line.contains("has no password")) {
                System.out.println("  " + line);
            }
        }
        System.out.printf(
                "All but the passwords, with the start of Postgres: %.1f s, at most %.0f%n", seconds, TARGET_SECONDS);
        return process.waitFor() == 0 ? seconds : Double.NaN;
    }

    /** Each series gains the running hour and day. */
    private static boolean check(Path data, int accounts, int passwords) {
        try (Foundation foundation = new Foundation(Settings.of(Map.of("PINRELAY_DATA_DIR", data.toString())))) {
            var database = foundation.database(1, Duration.ofMinutes(1));
            Row found = database.query("""
                            select (select count(*) from session.target where token_hash is not null),
                                (select count(*) from session.account where password_hash like '$argon2id$%'),
                                (select sum(cardinality(times)) from telemetry.imported),
                                pg_total_relation_size('telemetry.imported'),
                                array(select distinct series from telemetry.imported limit 1000)""", Tuple.tuple()).await().iterator().next();
            System.out.printf(
                    "Stored: %,d tokens, %,d passwords, %,d points in %,d bytes%n",
                    found.getLong(0), found.getLong(1), found.getLong(2), found.getLong(3));
            History history = new History(database, Unstored.NOTHING, InstantSource.system());
            Long[] series = found.getArrayOfLongs(4);
            double[] millis = IntStream.range(0, 2_000)
                    .mapToDouble(turn -> {
                        long start = System.nanoTime();
                        history.latest(List.of(series[turn % series.length]), Step.MINUTE, 360, 0)
                                .await();
                        return (System.nanoTime() - start) / 1e6;
                    })
                    .sorted()
                    .toArray();
            System.out.printf("A chart of 350 imported minutes: %.2f ms at the median%n", millis[millis.length / 2]);
            return found.getLong(0) == 3L * accounts
                    && found.getLong(1) == passwords
                    && found.getLong(2) == (RECORDS_PER_ACCOUNT + 2L * SERIES.size()) * accounts;
        }
    }
}
