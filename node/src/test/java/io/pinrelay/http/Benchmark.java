package io.pinrelay.http;

import static io.pinrelay.e2e.client.Dashboards.dashboard;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.node.process.Installation;
import io.pinrelay.node.process.Program;
import io.pinrelay.node.process.Programs;
import io.pinrelay.testkit.FreePorts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** What {@code bench/http} runs: a node and a bare route, each in a JVM of its own with the same options, in turns. */
public final class Benchmark {
    private static final int ACCOUNTS = 16;
    private static final int CONNECTIONS = 64;
    private static final double TARGET = 0.7;

    /** One kind of request, and what each round has measured of it. */
    private record Case(String name, Program server, int port, List<String> paths, String body, List<Round> rounds) {
        Round run(Duration time) throws IOException {
            Duration before = cpu();
            long answers = Load.run(port, paths, body, time);
            return new Round(
                    answers * 1e3 / time.toMillis(), cpu().minus(before).toNanos() / 1e3 / answers);
        }

        Round median() {
            return rounds.stream()
                    .sorted((one, other) -> Double.compare(one.perSecond(), other.perSecond()))
                    .toList()
                    .get(rounds.size() / 2);
        }

        private Duration cpu() {
            return info(server).totalCpuDuration().orElseThrow();
        }
    }

    private record Round(double perSecond, double cpuMicros) {}

    private Benchmark() {}

    /** Takes the seconds of a round, and the number of rounds. Exits with 0 only if each case met the target. */
    public static void main(String[] arguments) throws Exception {
        Duration round = Duration.ofSeconds(arguments.length == 0 ? 3 : Integer.parseInt(arguments[0]));
        int rounds = arguments.length < 2 ? 5 : Integer.parseInt(arguments[1]);
        Path folder = Files.createTempDirectory("pinrelay-bench");
        boolean met;
        try (Installation pinrelay = new Installation(folder)) {
            Program node = pinrelay.with("PINRELAY_REGISTRATION", "open")
                    .with("PINRELAY_MESSAGE_RATE", 100_000)
                    .run();
            Endpoint endpoint = node.endpoint();
            int barePort = FreePorts.take(1);
            Program bare = startBare(node, barePort, folder);
            try {
                bare.awaitOutput("(ready)");
                met = measure(cases(node, endpoint, bare, barePort), round, rounds);
            } finally {
                bare.kill();
            }
        } finally {
            PathUtils.deleteDirectory(folder);
        }
        System.exit(met ? 0 : 1);
    }

    private static List<Case> cases(Program node, Endpoint endpoint, Program bare, int barePort) {
        List<String> tokens = Stream.generate(() -> {
                    try (Account account = Account.register(endpoint).with(dashboard())) {
                        return account.token(0);
                    }
                })
                .limit(ACCOUNTS)
                .toList();
        int port = endpoint.plainPort();
        return List.of(
                of("A bare vertx-web route", bare, barePort, tokens, "/pin", "21.5"),
                of("Legacy API, write", node, port, tokens, "/TOKEN/update/V1?value=21.5", ""),
                of("Legacy API, read", node, port, tokens, "/TOKEN/get/V1", "[\"21.5\"]"),
                of("Cloud API, write", node, port, tokens, "/external/api/update?token=TOKEN&v1=21.5", ""),
                of("Cloud API, read", node, port, tokens, "/external/api/get?token=TOKEN&v1", "21.5"));
    }

    /** Connections are dealt to the loops in turn, so each account gets some on its own loop and some elsewhere. */
    private static Case of(String name, Program server, int port, List<String> tokens, String path, String body) {
        List<String> paths = IntStream.range(0, CONNECTIONS)
                .mapToObj(i -> path.replace("TOKEN", tokens.get(i * ACCOUNTS / CONNECTIONS)))
                .toList();
        return new Case(name, server, port, paths, body, new ArrayList<>());
    }

    private static boolean measure(List<Case> cases, Duration round, int rounds) throws IOException {
        for (int turn = -rounds; turn < rounds; turn++) {
            for (Case each : cases) {
                Round result = each.run(round);
                // The first half warms up.
                if (turn >= 0) {
                    each.rounds().add(result);
                }
            }
        }
        boolean met = true;
        for (Case each : cases) {
            Round median = each.median();
            double share = median.perSecond() / cases.get(0).median().perSecond();
            met &= share >= TARGET;
            System.out.printf(
                    "%-24s %,8.0f requests/s %4.0f%% %6.1f us of the server's CPU each%s%n",
                    each.name(),
                    median.perSecond(),
                    100 * share,
                    median.cpuMicros(),
                    share >= TARGET ? "" : "   MISSED");
        }
        return met;
    }

    private static Program startBare(Program node, int port, Path folder) {
        List<String> command = new ArrayList<>(List.of(info(node).command().orElseThrow()));
        Stream.of(info(node).arguments().orElseThrow())
                .takeWhile(option -> !option.equals("-jar"))
                .forEach(command::add);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), BareRoute.class.getName(), "" + port));
        return Programs.start(new ProcessBuilder(command), folder);
    }

    private static ProcessHandle.Info info(Program program) {
        return ProcessHandle.of(program.pid()).orElseThrow().info();
    }
}
