package io.pinrelay.processor;

import static io.pinrelay.processor.Plant.READINGS_PER_ROW;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.commons.io.file.PathUtils;

/** What {@code ./dev bench processor} runs. */
public final class Benchmark {
    private static final int SERIES = 100_000;

    private record Cost(double seconds, double processorSeconds, double postgresSeconds) {}

    private Benchmark() {}

    public static void main(String[] names) throws Exception {
        List<String> scenarios = names.length == 0 ? List.of("rate", "outage") : List.of(names);
        if (!List.of("rate", "outage").containsAll(scenarios)) {
            System.err.println("Usage: ./dev bench processor [rate] [outage]");
            System.exit(2);
        }
        Path folder = Files.createTempDirectory("pinrelay-processor");
        try (Plant plant = new Plant(folder)) {
            if (scenarios.contains("rate")) {
                workOff(plant, 5, 10);
                workOff(plant, 1, 1);
                rate(plant, 10, 10);
                rate(plant, 3, 1);
            }
            if (scenarios.contains("outage")) {
                outage(plant);
            }
            System.out.printf("All %,d readings are stored once.%n", plant.assertExact());
        } finally {
            PathUtils.deleteDirectory(folder);
        }
        System.exit(0);
    }

    private static void rate(Plant plant, int minutes, int perAccount) throws SQLException {
        Cost cost = workOff(plant, minutes, perAccount);
        double rows = (double) minutes * SERIES;
        System.out.printf("%,.0f rows of %d readings, %d to a message:%n", rows, READINGS_PER_ROW, perAccount);
        print("per second of the processor's CPU", rows / cost.processorSeconds());
        print("per second of CPU of its Postgres connection", rows / cost.postgresSeconds());
        print("per second, by the clock", rows / cost.seconds());
    }

    /** Fills the topic while the processor is held up, and then lets it go. */
    private static Cost workOff(Plant plant, int minutes, int perAccount) throws SQLException {
        long messages = plant.offsets() + (long) minutes * SERIES / perAccount;
        long backend;
        Cost before;
        try (Connection connection = plant.postgres.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("BEGIN; LOCK TABLE telemetry.offsets IN SHARE MODE");
            for (int minute = 0; minute < minutes; minute++) {
                plant.sendAMinute(SERIES, perAccount);
                plant.awaitPublished();
            }
            backend = plant.awaitHeldUpBackend();
            before = spent(plant, backend);
            statement.execute("ROLLBACK");
        }
        plant.awaitOffsets(messages);
        Cost after = spent(plant, backend);
        plant.awaitSettled();
        return new Cost(
                after.seconds() - before.seconds(),
                after.processorSeconds() - before.processorSeconds(),
                after.postgresSeconds() - before.postgresSeconds());
    }

    /** The clients have their default time-outs. Six flushes fall into the minute. */
    private static void outage(Plant plant) throws InterruptedException {
        plant.sendAMinute(5_000, 10);
        plant.awaitSettled();
        plant.kafka.stop();
        for (int flush = 0; flush < 6; flush++) {
            plant.sendAMinute(5_000, 10);
            Thread.sleep(10_000);
        }
        plant.kafka.start();
        long back = System.nanoTime();
        plant.awaitSettled();
        System.out.printf(
                "The broker was away for 60 s. History was whole %.1f s after its return.%n",
                (System.nanoTime() - back) / 1e9);
        System.out.printf(
                "The processor has logged %d lines.%n",
                plant.processor.output().lines().count() - 1);
    }

    private static Cost spent(Plant plant, long backend) {
        return new Cost(System.nanoTime() / 1e9, cpuSeconds(plant.processor.pid()), cpuSeconds(backend));
    }

    private static double cpuSeconds(long pid) {
        return ProcessHandle.of(pid)
                        .flatMap(process -> process.info().totalCpuDuration())
                        .orElseThrow()
                        .toMillis()
                / 1e3;
    }

    private static void print(String per, double rows) {
        System.out.printf("  %,9.0f rows, %,10.0f readings %s%n", rows, rows * READINGS_PER_ROW, per);
    }
}
