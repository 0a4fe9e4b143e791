package io.pinrelay.history;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/** What {@code ./dev bench history} runs. Each scenario has a new embedded Postgres, set up as a node sets it up. */
public final class Benchmark {
    private interface Scenario {
        void play(Path folder, Report report) throws Exception;
    }

    private static final Map<String, Scenario> SCENARIOS = Map.of(
            "flush",
            Flushes::play,
            "query",
            Queries::play,
            "pause",
            Pauses::playOnLargeNode,
            "pause-default",
            Pauses::playOnDefaultNode);

    private Benchmark() {}

    /** Takes the names of scenarios, or none for all. Exits with 0 only if each met its targets. */
    public static void main(String[] arguments) throws Exception {
        List<String> names =
                arguments.length == 0 ? List.of("flush", "query", "pause", "pause-default") : List.of(arguments);
        if (!SCENARIOS.keySet().containsAll(names)) {
            System.err.println("Usage: ./dev bench history [flush] [query] [pause] [pause-default]");
            System.exit(2);
        }
        Report report = new Report();
        for (String name : names) {
            Path folder = Files.createTempDirectory("pinrelay-bench");
            try {
                SCENARIOS.get(name).play(folder, report);
            } finally {
                PathUtils.deleteDirectory(folder);
            }
        }
        System.exit(report.allMet ? 0 : 1);
    }
}
