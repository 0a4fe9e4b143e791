package io.pinrelay.history;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.device;
import static io.pinrelay.history.Report.millisOf;
import static io.pinrelay.history.Report.percentile;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.node.process.Installation;
import io.pinrelay.node.process.Program;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A node takes 100,000 series through its ports, each every 10 s, while other accounts time their own values. */
final class Pauses {
    private static final int ACCOUNTS = 20;
    private static final int DEVICES_EACH = 50;
    private static final int PINS = 100;
    private static final int PINS_A_SECOND = 10;
    private static final int WARM_UP_SECONDS = 20;
    private static final int SECONDS = 60;
    private static final Pattern SAFEPOINT = Pattern.compile("\\[(\\d+)ms].*Total: (\\d+) ns");

    private record Probe(Device device, App app) {}

    private Pauses() {}

    /** With the options that the manual gives a node of this size. */
    static void playOnLargeNode(Path folder, Report report) throws IOException, InterruptedException {
        play(
                folder,
                report,
                "-XX:+UseShenandoahGC -XX:ShenandoahGCMode=generational -Xms512m -Xmx512m -XX:+AlwaysPreTouch");
    }

    static void playOnDefaultNode(Path folder, Report report) throws IOException, InterruptedException {
        play(folder, report, "");
    }

    private static void play(Path folder, Report report, String collector) throws IOException, InterruptedException {
        System.out.println("With " + (collector.isEmpty() ? "the launcher's collector" : collector));
        Path safepoints = folder.resolve("safepoints.log");
        String options = "-Xlog:safepoint:file=" + safepoints + ":timemillis " + collector + " "
                + System.getenv().getOrDefault("PINRELAY_JAVA_OPTS", "");
        try (Installation pinrelay = new Installation(folder)) {
            Program node = pinrelay.with("PINRELAY_REGISTRATION", "open")
                    .with("PINRELAY_SIGNUP_RATE", 1_000)
                    .with("PINRELAY_MESSAGE_RATE", 10_000)
                    .with("PINRELAY_JAVA_OPTS", options)
                    .run();
            Endpoint endpoint = node.endpoint();
            List<String> tokens = Stream.generate(() -> fleet(endpoint))
                    .limit(ACCOUNTS)
                    .flatMap(List::stream)
                    .toList();
            // Accounts are spread over the event loops, so some probe shares each.
            List<Probe> probes = Stream.generate(() -> probe(endpoint)).limit(4).toList();
            List<Device> devices =
                    tokens.stream().map(token -> endpoint.device().login(token)).toList();

            CompletableFuture<Long> sent =
                    CompletableFuture.supplyAsync(() -> report(devices), work -> new Thread(work).start());
            roundTrips(probes, WARM_UP_SECONDS);
            if (!schedule("--fifo", 1)) {
                System.out.println("Without root, the times include the probes' own waits for a core");
            }
            long from = System.currentTimeMillis();
            List<Double> times = roundTrips(probes, SECONDS);
            long to = System.currentTimeMillis();
            schedule("--other", 0);
            long readings = sent.join();
            node.stop();

            report.note(
                    "100,000 series: flushes while measuring",
                    Math.toIntExact(to / Bench.MINUTE - from / Bench.MINUTE),
                    "");
            report.note("Device to app, %,d times: p99".formatted(times.size()), percentile(times, 99), "ms");
            report.note("  p99.9", percentile(times, 99.9), "ms");
            report.note(
                    "  those over 10 ms",
                    Math.toIntExact(times.stream().filter(time -> time > 10).count()),
                    "");
            report.atMost("  the slowest", percentile(times, 100), 10);
            report.atMost("The node's longest safepoint, collections included", longest(safepoints, from, to), 10);
            expectStored(pinrelay.dataFolder(), readings);
        }
    }

    /** A real client has a processor of its own, so this thread's wait for a core is no pause of the relay. */
    private static boolean schedule(String policy, int priority) throws IOException, InterruptedException {
        String thread = Path.of("/proc/thread-self").toRealPath().getFileName().toString();
        return new ProcessBuilder("chrt", policy, "--reset-on-fork", "--pid", "" + priority, thread)
                        .start()
                        .waitFor()
                == 0;
    }

    private static List<String> fleet(Endpoint endpoint) {
        ObjectNode dashboard = dashboard();
        IntStream.range(2, DEVICES_EACH)
                .forEach(id -> dashboard.withArray("devices").add(device(id)));
        try (Account account = Account.register(endpoint).with(dashboard)) {
            return IntStream.range(0, DEVICES_EACH).mapToObj(account::token).toList();
        }
    }

    private static Probe probe(Endpoint endpoint) {
        Account account = Account.register(endpoint).with(dashboard());
        return new Probe(account.device(0), account.app());
    }

    /** Each device writes once a second, at a moment of its own. Gives the number of readings. */
    private static long report(List<Device> devices) {
        Random random = new Random(1);
        long turns = (long) (WARM_UP_SECONDS + SECONDS) * devices.size();
        long start = System.nanoTime();
        for (int turn = 0; turn < turns; turn++) {
            LockSupport.parkNanos(start + turn * 1_000_000_000L / devices.size() - System.nanoTime());
            Frame[] frames = new Frame[PINS_A_SECOND];
            for (int i = 0; i < frames.length; i++) {
                int pin = (turn / devices.size() * PINS_A_SECOND + i) % PINS;
                frames[i] = Frame.of(20, 2, "vw·" + pin + "·" + random.nextInt(10_000) / 100.0);
            }
            devices.get(turn % devices.size()).send(frames);
        }
        devices.forEach(Device::expectNothing);
        return turns * PINS_A_SECOND;
    }

    /** About one a millisecond. The value is text, so that the probes add no readings. */
    private static List<Double> roundTrips(List<Probe> probes, int seconds) {
        List<Double> times = new ArrayList<>();
        long end = System.nanoTime() + seconds * 1_000_000_000L;
        while (System.nanoTime() < end) {
            Probe probe = probes.get(times.size() % probes.size());
            times.add(millisOf(() -> {
                probe.device().send(20, 2, "vw·1·on");
                probe.app().expect(20, 2, "1-0·vw·1·on");
            }));
            LockSupport.parkNanos(1_000_000);
        }
        return times;
    }

    private static double longest(Path safepoints, long from, long to) throws IOException {
        return SAFEPOINT
                .matcher(Files.readString(safepoints))
                .results()
                .filter(line -> Long.parseLong(line.group(1)) >= from && Long.parseLong(line.group(1)) <= to)
                .mapToDouble(line -> Long.parseLong(line.group(2)) / 1e6)
                .max()
                .orElseThrow();
    }

    private static void expectStored(Path dataFolder, long readings) {
        try (Bench bench = new Bench(dataFolder, 0)) {
            Row stored = bench.database
                    .query("SELECT count(DISTINCT series), sum(count)::bigint FROM telemetry.days", Tuple.tuple())
                    .await()
                    .iterator()
                    .next();
            assertThat(stored.getLong(0)).isEqualTo(ACCOUNTS * DEVICES_EACH * PINS);
            assertThat(stored.getLong(1)).isEqualTo(readings);
        }
    }
}
