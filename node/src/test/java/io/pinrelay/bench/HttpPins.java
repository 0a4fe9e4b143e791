package io.pinrelay.bench;

import static java.util.Collections.nCopies;

import io.pinrelay.bench.Load.Window;
import io.pinrelay.node.process.Program;
import io.pinrelay.node.process.Programs;
import io.pinrelay.testkit.FreePorts;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes and reads pins over HTTP, beside a bare route in a JVM with the node's options. Both have two cores, which they
 * share with the client, so that requests also arrive at a loop that is not their account's.
 */
final class HttpPins {
    private static final int CONNECTIONS = 64;
    private static final double TARGET = 0.7;

    /** One kind of request, and its windows. */
    private record Case(
            String name, DoubleSupplier cpu, int port, List<String> paths, String body, List<Window> windows) {
        Window measure(double seconds) throws IOException {
            double before = cpu.getAsDouble();
            long answers = HttpLoad.run(port, paths, body, Duration.ofNanos((long) (seconds * 1e9)));
            return new Window(answers / seconds, (cpu.getAsDouble() - before) * 1e6 / answers, 0);
        }
    }

    private HttpPins() {}

    static void run(Lab lab) throws Exception {
        BenchNode node = new BenchNode(lab, "Pinrelay", Lab.BOTH_CORES).start();
        Case bare = startBare(lab, node);
        List<Case> cases = new ArrayList<>(cases(node, Shape.of(16, 1), "21.5"));
        cases.addAll(cases(node, Shape.of(1, 500), "x".repeat(200)));
        double seconds = lab.plan.seconds(1);
        double warmUp = Math.min(lab.plan.longestWarmUp, 4);
        bare.measure(warmUp);
        for (Case each : cases) {
            each.measure(warmUp / 3);
        }
        for (int run = 0; run < lab.plan.runs(3); run++) {
            bare.windows().add(bare.measure(seconds));
            for (Case each : cases) {
                each.windows().add(each.measure(seconds));
            }
        }
        for (Case each : cases) {
            Duel duel = new Duel(each.windows(), bare.windows());
            lab.report.check(
                    each.name(),
                    duel.describeRate(),
                    "at least " + TARGET + "x the bare route's",
                    duel.ratio(Window::perSecond) >= TARGET);
            lab.report.note("", duel.describeCpu());
        }
    }

    /** Each read follows the write of its value. */
    private static List<Case> cases(BenchNode node, Shape shape, String value) throws Exception {
        List<String> tokens = node.enrol(shape).stream()
                .flatMap(tenant -> tenant.tokens().stream())
                .toList();
        String size = ", %s, %d bytes".formatted(shape, value.length());
        return List.of(
                of("Legacy write" + size, node, tokens, "/TOKEN/update/V1?value=" + value, ""),
                of("Legacy read" + size, node, tokens, "/TOKEN/get/V1", "[\"" + value + "\"]"),
                of("Cloud write" + size, node, tokens, "/external/api/update?token=TOKEN&v1=" + value, ""),
                of("Cloud read" + size, node, tokens, "/external/api/get?token=TOKEN&v1", value));
    }

    /** Connections are dealt to the loops in turn, so each account gets some on its own loop and some elsewhere. */
    private static Case of(String name, BenchNode node, List<String> tokens, String path, String body) {
        List<String> paths = IntStream.range(0, CONNECTIONS)
                .mapToObj(i -> path.replace("TOKEN", tokens.get(i * tokens.size() / CONNECTIONS)))
                .toList();
        return new Case(name, node::cpuSeconds, node.endpoint().plainPort(), paths, body, new ArrayList<>());
    }

    private static Case startBare(Lab lab, BenchNode node) {
        int port = FreePorts.take(1);
        ProcessHandle.Info info = ProcessHandle.of(node.pid()).orElseThrow().info();
        List<String> command = new ArrayList<>(
                List.of("taskset", "-c", Lab.BOTH_CORES, info.command().orElseThrow()));
        // An archive of classes fits only the node's own class path.
        Stream.of(info.arguments().orElseThrow())
                .takeWhile(option -> !option.equals("-jar"))
                .filter(option -> !option.matches("-XX:.*(AOT|Archive).*"))
                .forEach(command::add);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), BareRoute.class.getName(), "" + port));
        Program bare = Programs.start(new ProcessBuilder(command), lab.folder);
        lab.atEnd(() -> ProcessHandle.of(bare.pid()).ifPresent(ProcessHandle::destroyForcibly));
        bare.awaitOutput("(ready)");
        return new Case(
                "Bare", Proc.of(bare.pid())::cpuSeconds, port, nCopies(CONNECTIONS, "/pin"), "21.5", new ArrayList<>());
    }
}
