package io.pinrelay.bench;

import static java.util.Objects.requireNonNullElse;

import picocli.CommandLine.Option;

/** How often and how long to measure. Each part has defaults of its own. */
final class Plan {
    @Option(
            names = "--runs",
            paramLabel = "N",
            description = "Windows for each figure. Default: 5 for the relay, else 3.")
    private Integer runs;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "A window's length. Default: 60 for the relay, 3 for growth, else 1.")
    private Double seconds;

    @Option(
            names = "--peer-seconds",
            paramLabel = "N",
            defaultValue = "8",
            description = "The same for the relay's peers, which have no minute's flush. Default: ${DEFAULT-VALUE}.")
    double peerSeconds;

    @Option(
            names = "--warm-up",
            paramLabel = "N",
            defaultValue = "20",
            description = "Warming up ends when the JIT rests, or after these seconds. Default: ${DEFAULT-VALUE}.")
    double longestWarmUp;

    int runs(int fallback) {
        return requireNonNullElse(runs, fallback);
    }

    double seconds(double fallback) {
        return requireNonNullElse(seconds, fallback);
    }
}
