package io.pinrelay.history;

import static io.pinrelay.history.Report.millisOf;
import static io.pinrelay.history.Report.percentile;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.history.Recorder;
import io.pinrelay.core.history.Step;
import io.pinrelay.telemetry.Tally;
import io.pinrelay.telemetry.TelemetryService;
import io.vertx.core.Context;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What a minute of 5,000 series costs, once hours and days are being added to. */
final class Flushes {
    private static final int SERIES = 5_000;

    private Flushes() {}

    static void play(Path folder, Report report) {
        try (Bench bench = new Bench(folder, SERIES)) {
            double packing = lastOfSomeHoursPacked(bench) / 60;
            List<Double> flushes = throughTheService(bench, folder);
            report.note(
                    "A flush of 5,000 series, from the recorder to the commit: median", percentile(flushes, 50), "ms");
            report.atMost("  the slowest of " + flushes.size(), percentile(flushes, 100), 100);
            report.note("Packing it into minutes, hours and days: a sixtieth of an hour's", packing, "ms");
            report.atMost("The median flush and its packing", percentile(flushes, 50) + packing, 100);
            report.note("The inbox, for each series", (double) bench.bytesOf("inbox") / SERIES, "bytes");
        }
    }

    /** Ends five minutes into an hour. */
    private static double lastOfSomeHoursPacked(Bench bench) {
        double packing = 0;
        for (int minutes : new int[] {35, 60, 60, 60}) {
            for (int i = 0; i < minutes; i++) {
                bench.add(bench.nextMinute());
            }
            packing = millisOf(bench::tidy);
            bench.vacuum();
        }
        return packing;
    }

    /** A query for the minute that has just ended sets off the flush, and returns once that is stored. */
    private static List<Double> throughTheService(Bench bench, Path folder) {
        Vertx vertx = bench.foundation.vertx();
        var service = new TelemetryService(bench.database, bench.retention, folder.resolve("bench-spool"), bench);
        vertx.deployVerticle(service).await();
        Context loop = vertx.getOrCreateContext();
        List<Recorder> recorder = new ArrayList<>();
        on(loop, () -> recorder.add(service.recorder()));
        List<Double> flushes = new ArrayList<>();
        for (int minute = 0; minute < 54; minute++) {
            long start = bench.now;
            List<Tally> tallies = bench.minute();
            // Queries hurry one flush between two ticks at most.
            vertx.timer(550).await();
            on(
                    loop,
                    () -> tallies.forEach(
                            one -> recorder.get(0).open(1, one.series).record(one.last, one.lastTime)));
            bench.passMinute();
            flushes.add(millisOf(() -> assertThat(service.latest(List.of(Bench.id(SERIES - 1)), Step.MINUTE, 1, 0)
                            .await()
                            .get(0)
                            .get(0)
                            .time())
                    .isEqualTo(start)));
        }
        // The first ones load classes.
        return flushes.subList(4, flushes.size());
    }

    private static void on(Context loop, Runnable work) {
        Promise<Void> done = Promise.promise();
        loop.runOnContext(running -> {
            work.run();
            done.complete();
        });
        done.future().await();
    }
}
