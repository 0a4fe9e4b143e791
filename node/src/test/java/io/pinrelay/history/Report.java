package io.pinrelay.history;

import java.util.List;

/** Prints figures beside their targets. */
final class Report {
    boolean allMet = true;

    void note(String what, double figure, String unit) {
        System.out.printf("%-66s %10.1f %s%n", what, figure, unit);
    }

    void atMost(String what, double millis, double target) {
        allMet &= millis <= target;
        note(what, millis, "ms   at most %.1f%s".formatted(target, millis <= target ? "" : "   MISSED"));
    }

    static double millisOf(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }

    static double percentile(List<Double> figures, double percent) {
        return figures.stream().sorted().toList().get((int) ((figures.size() - 1) * percent / 100));
    }
}
