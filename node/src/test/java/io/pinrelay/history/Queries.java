package io.pinrelay.history;

import static io.pinrelay.history.Report.millisOf;
import static io.pinrelay.history.Report.percentile;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.history.Rollup;
import io.pinrelay.core.history.Step;
import io.pinrelay.telemetry.Tally;
import io.pinrelay.telemetry.store.History;
import io.pinrelay.telemetry.store.Unstored;
import io.vertx.core.Future;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;

/** A day of one pin's minutes, out of one day of history and out of ten. And what those take on disk. */
final class Queries {
    private static final int SERIES = 100;
    private static final int POINTS = 1_440;

    /** Medians move by about this much from run to run. */
    private static final double NOISE = 1.2;

    private Queries() {}

    static void play(Path folder, Report report) {
        try (Bench bench = new Bench(folder, SERIES)) {
            History history = new History(bench.database, Unstored.NOTHING, bench);
            LongFunction<Future<List<Rollup>>> chart = series ->
                    history.latest(List.of(series), Step.MINUTE, POINTS, 0).map(lines -> lines.get(0));
            LongFunction<Future<List<Rollup>>> range =
                    series -> history.range(series, Step.MINUTE, bench.now - Step.DAY.millis(), bench.now, 10_000);

            live(bench, 1);
            double chartOfOne = median(chart);
            double rangeOfOne = median(range);
            report.atMost("A chart's day of minutes, 1 day stored: median", chartOfOne, 10);
            report.atMost("The same as a range", rangeOfOne, 10);

            live(bench, 9);
            report.atMost("A chart's day of minutes, 10 days stored", median(chart), chartOfOne * NOISE);
            report.atMost("The same as a range", median(range), rangeOfOne * NOISE);
            for (String table : List.of("minute_chunks", "hour_chunks", "day_chunks")) {
                report.note(table + ", for each series and day", bench.bytesOf(table) / 10.0 / SERIES, "bytes");
            }
        }
    }

    /** Rows arrive minute by minute, though an hour of them shares a transaction. */
    private static void live(Bench bench, int days) {
        for (int hour = 1; hour <= 24 * days; hour++) {
            List<Tally> tallies = new ArrayList<>();
            for (int minute = 0; minute < 60; minute++) {
                tallies.addAll(bench.nextMinute());
            }
            bench.add(tallies);
            bench.tidy();
            if (hour % 3 == 0) {
                bench.vacuum();
            }
        }
    }

    /** Of five turns through all series, after five that warm up. */
    private static double median(LongFunction<Future<List<Rollup>>> query) {
        List<Double> times = new ArrayList<>();
        for (int i = 0; i < 10 * SERIES; i++) {
            long series = Bench.id(i * 77 % SERIES);
            times.add(millisOf(
                    () -> assertThat(query.apply(series).await().size()).isEqualTo(POINTS)));
        }
        return percentile(times.subList(5 * SERIES, times.size()), 50);
    }
}
