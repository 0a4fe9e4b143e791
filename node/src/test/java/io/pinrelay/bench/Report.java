package io.pinrelay.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Prints figures beside their targets, and at the end all that was missed. */
final class Report {
    private final List<String> misses = new ArrayList<>();
    private final long start = System.nanoTime();
    private String part = "";

    void begin(String name) {
        part = name;
        System.out.printf("%n== %s (at %.0f s)%n", name, seconds());
    }

    void note(String what, String figure) {
        System.out.printf("%-44s %s%n", what, figure);
    }

    void check(String what, String figure, String target, boolean met) {
        note(what, "%-46s %-6s %s".formatted(figure, met ? "met" : "MISSED", target));
        if (!met) {
            misses.add("%s, %s: %s; the target is %s".formatted(part, what, figure, target));
        }
    }

    void fail(Throwable failure) {
        failure.printStackTrace(System.out);
        misses.add(part + " FAILED: "
                + failure.toString().strip().lines().findFirst().orElseThrow());
    }

    /** Whether every target was met. */
    boolean close() {
        System.out.printf("%n== %s after %.0f s%n", misses.isEmpty() ? "All met" : "Missed", seconds());
        misses.forEach(System.out::println);
        return misses.isEmpty();
    }

    static <T> double median(List<T> runs, ToDoubleFunction<T> figure) {
        double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    /** Each ratio is of two windows of one run, since a machine's speed drifts. */
    static <T> double medianRatio(List<T> these, List<T> those, ToDoubleFunction<T> figure) {
        return median(
                IntStream.range(0, these.size()).boxed().toList(),
                run -> figure.applyAsDouble(these.get(run)) / figure.applyAsDouble(those.get(run)));
    }

    private double seconds() {
        return (System.nanoTime() - start) / 1e9;
    }
}
