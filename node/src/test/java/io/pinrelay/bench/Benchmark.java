package io.pinrelay.bench;

import static io.pinrelay.bench.Relays.Mode.ALONE;
import static io.pinrelay.bench.Relays.Mode.CLUSTERED;

import io.pinrelay.e2e.DashboardBenchmark;
import io.pinrelay.testkit.Jvm;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code ./dev bench} runs. It exits with 0 only if every part ran and met its targets. */
@Command(
        name = "./dev bench",
        sortOptions = false,
        description = "Runs the named parts, or all, and prints each figure beside its target.",
        footer = {
            "",
            "Parts, and the words that may follow them:",
            "  relay, relay-clustered [paced] [single] [burst] [fleet] [ingest]",
            "  interfaces, which is all of:",
            "    to-device, tls, websocket, mqtt, rules, tunnel",
            "      [small] [bursts] [wide] [huge]",
            "    http, logins, idle, edit, start, loops",
            "  growth",
            "  history [flush] [query] [pause] [pause-default]",
            "  cluster [SCENARIO...]",
            "  import [ACCOUNTS [ACCOUNTS_WITH_A_PASSWORD]]",
            "  processor [rate] [outage]",
            "  sidekiq [JOBS]",
            "  api, app, dashboards",
            "",
            "The options are for the relay, the interfaces and growth, whose nodes also get",
            "PINRELAY_JAVA_OPTS."
        })
public final class Benchmark implements Callable<Integer> {
    private interface Part {
        void run(Lab lab, List<String> words) throws Exception;
    }

    private static final List<String> INTERFACES = List.of(
            "to-device",
            "tls",
            "websocket",
            "mqtt",
            "rules",
            "tunnel",
            "http",
            "logins",
            "idle",
            "edit",
            "start",
            "loops");

    /** For clients that share the machine with what they measure: their JVM spends little on itself. */
    private static final String LIGHT = "-XX:TieredStopAtLevel=1";

    @Parameters(paramLabel = "PART")
    private List<String> arguments = new ArrayList<>();

    @Mixin
    private Plan plan;

    @Option(names = "--help", usageHelp = true, hidden = true)
    boolean help;

    private final Report report = new Report();
    private final SequencedMap<String, Part> parts = new LinkedHashMap<>();
    private final SequencedMap<String, List<String>> chosen = new LinkedHashMap<>();

    private Benchmark() {
        parts.put("relay", (lab, words) -> Relays.run(lab, words, ALONE));
        parts.put("relay-clustered", (lab, words) -> Relays.run(lab, words, CLUSTERED));
        parts.put("to-device", Transports::toDevice);
        parts.put("tls", Transports::tls);
        parts.put("websocket", Transports::webSocket);
        parts.put("mqtt", Transports::mqtt);
        parts.put("rules", Transports::rules);
        parts.put("tunnel", Transports::tunnel);
        parts.put("http", (lab, _) -> HttpPins.run(lab));
        parts.put("logins", (lab, _) -> Logins.run(lab));
        parts.put("idle", (lab, _) -> IdleConnections.run(lab));
        parts.put("edit", (lab, _) -> Edits.run(lab));
        parts.put("start", (lab, _) -> Starts.run(lab));
        parts.put("loops", (lab, _) -> Loops.run(lab));
        parts.put("growth", (lab, _) -> Growth.run(lab));
        // A large young generation keeps the clients' own collections from passing for the node's pauses.
        parts.put("history", inOwnJvm(io.pinrelay.history.Benchmark.class, LIGHT, "-Xms2g", "-Xmn1700m"));
        parts.put("cluster", inOwnJvm(io.pinrelay.cluster.Benchmark.class, LIGHT, "-Xms512m"));
        parts.put("import", inOwnJvm(io.pinrelay.node.legacy.Benchmark.class));
        parts.put("processor", inOwnJvm(io.pinrelay.processor.Benchmark.class, LIGHT, "-Xms1g"));
        parts.put("sidekiq", inOwnJvm(io.pinrelay.sidekiq.Benchmark.class, "-Xms512m"));
        parts.put("api", inOwnJvm(io.pinrelay.api.Benchmark.class, "-Xms512m"));
        parts.put("app", inOwnJvm(io.pinrelay.app.Benchmark.class));
        parts.put("dashboards", inOwnJvm(DashboardBenchmark.class, "-Xmx1g"));
    }

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmark()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<String> words = null;
        for (String argument : arguments.isEmpty() ? parts.keySet() : arguments) {
            if (argument.equals("interfaces") || parts.containsKey(argument)) {
                words = new ArrayList<>();
                for (String name : parts.containsKey(argument) ? List.of(argument) : INTERFACES) {
                    chosen.put(name, words);
                }
            } else if (words == null) {
                throw new CommandLine.ParameterException(new CommandLine(this), "There is no part " + argument);
            } else {
                words.add(argument);
            }
        }
        if (chosen.containsKey("relay") && chosen.containsKey("relay-clustered")) {
            // One run serves both, so that the peers are measured once.
            chosen.get("relay").addAll(chosen.remove("relay-clustered"));
            parts.put("relay", (lab, workloads) -> Relays.run(lab, workloads, ALONE, CLUSTERED));
        }
        prepareStarts();
        chosen.forEach(this::run);
        return report.close() ? 0 : 1;
    }

    /** Or else the first node would, on one core and against a deadline. The launcher itself tells of a failure. */
    private static void prepareStarts() throws IOException, InterruptedException {
        if (!System.getenv().getOrDefault("PINRELAY_JAVA_OPTS", "").contains("-XX:AOT")) {
            new ProcessBuilder("../pinrelay", "prepare").inheritIO().start().waitFor();
        }
    }

    private void run(String name, List<String> words) {
        report.begin(name);
        try (Lab lab = new Lab(plan, report)) {
            parts.get(name).run(lab, words);
        } catch (Exception | AssertionError e) {
            report.fail(e);
        }
    }

    private Part inOwnJvm(Class<?> main, String... options) {
        return (_, words) -> {
            ProcessBuilder builder = Jvm.likeThis(List.of(options), main, words).inheritIO();
            report.check(
                    "All of the above", "", "their targets", builder.start().waitFor() == 0);
        };
    }
}
