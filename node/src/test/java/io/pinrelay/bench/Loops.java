package io.pinrelay.bench;

import static java.util.Comparator.reverseOrder;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.bench.Load.Work;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/** How a node with two cores spreads accounts and work over its event loops, and whether these wait for a lock. */
final class Loops {
    /** The busier loop's share. */
    private static final double EVEN = 0.6;

    private static final String RECORD_WAITS = "JFR.start name=waits settings=none"
            + " +jdk.JavaMonitorEnter#enabled=true +jdk.JavaMonitorEnter#threshold=0ms +jdk.JavaMonitorEnter#stackTrace=true"
            + " +jdk.ThreadPark#enabled=true +jdk.ThreadPark#threshold=0ms +jdk.ThreadPark#stackTrace=true";

    /** A lock on the way of every value would be waited for far more often. */
    private static final double WAITS_PER_MILLION = 100;

    private Loops() {}

    static void run(Lab lab) throws Exception {
        BenchNode node = new BenchNode(lab, "Pinrelay", Lab.BOTH_CORES).start();
        for (Shape shape : List.of(Shape.of(20, 1), Shape.of(100, 25))) {
            try (Load load = new Load(lab, node, shape)) {
                load.connect();
                measure(lab, node, load, shape);
            }
        }
    }

    private static void measure(Lab lab, BenchNode node, Load load, Shape shape) throws Exception {
        List<Proc> loops = node.jvm().threadsNamed("vert.x-eventloo");
        assertThat(loops).as("the event loops").hasSizeGreaterThanOrEqualTo(2);
        Path recording = lab.folder.resolve("waits.jfr");
        node.diagnose(RECORD_WAITS);
        load.warmUp(Work.atATime(1), 1);
        List<Double> before = loops.stream().map(Proc::ownCpuSeconds).toList();
        load.measure(Work.atATime(1), lab.plan.runs(3) * lab.plan.seconds(1));
        List<Double> cpu = IntStream.range(0, loops.size())
                .mapToObj(i -> loops.get(i).ownCpuSeconds() - before.get(i))
                .toList();
        node.diagnose("JFR.stop name=waits filename=" + recording);

        // A connection is on its account's loop, and every account has as many.
        expectEven(lab, shape + ": connections", node.jvm().watchedByEachEpoll());
        expectEven(lab, shape + ": CPU time", cpu);
        Map<String, Long> waits = waitsOfLoops(recording);
        double perMillion = waits.values().stream().mapToLong(count -> count).sum() * 1e6 / load.sent();
        lab.report.check(
                shape + ": waits for a lock",
                "%.1f in a million values".formatted(perMillion),
                "at most " + WAITS_PER_MILLION,
                perMillion <= WAITS_PER_MILLION);
        waits.forEach((where, count) -> lab.report.note("", count + " in " + where));
    }

    private static void expectEven(Lab lab, String what, List<? extends Number> figures) {
        List<Double> largest =
                figures.stream().map(Number::doubleValue).sorted(reverseOrder()).toList();
        double share = largest.getFirst() / (largest.getFirst() + largest.get(1));
        lab.report.check(
                what,
                "%.0f%% and %.0f%%".formatted(100 * share, 100 - 100 * share),
                "at most %.0f%% on one loop".formatted(100 * EVEN),
                share <= EVEN);
    }

    private static Map<String, Long> waitsOfLoops(Path recording) throws IOException {
        return RecordingFile.readAllEvents(recording).stream()
                .filter(event -> event.getThread() != null
                        && String.valueOf(event.getThread().getJavaName()).contains("eventloop"))
                .collect(groupingBy(Loops::place, counting()));
    }

    private static String place(RecordedEvent wait) {
        return wait.getStackTrace().getFrames().stream()
                .map(frame -> frame.getMethod().getType().getName() + "."
                        + frame.getMethod().getName())
                .filter(method -> !method.matches("(java|jdk)\\..*"))
                .findFirst()
                .orElse("the JDK");
    }
}
