package io.pinrelay.bench;

import static io.pinrelay.bench.Report.median;
import static io.pinrelay.bench.Report.medianRatio;
import static java.util.Comparator.comparingDouble;

import io.pinrelay.bench.Load.Window;
import io.pinrelay.bench.Load.Work;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.Stream;

/** Devices send over plain TCP and apps receive over TLS, at a node and at its peers in turn. */
final class Relays {
    enum Mode {
        ALONE("Pinrelay", 200),
        CLUSTERED("Clustered", 300);

        private final String label;
        private final int jvmMegabytes;

        Mode(String label, int jvmMegabytes) {
            this.label = label;
            this.jvmMegabytes = jvmMegabytes;
        }
    }

    /** The target is a multiple of the better broker's messages per CPU second, or for some to be near the floor. */
    private record Workload(Shape shape, Work work, double target, boolean floorWillDo) {}

    private static final Workload PACED = new Workload(Shape.of(200, 15), Work.perSecond(4_700), 1.1, true);
    private static final SequencedMap<String, Workload> WORKLOADS = new LinkedHashMap<>();

    static {
        // It is first, so that the memory is that of a node which has done nothing else.
        WORKLOADS.put("paced", PACED);
        WORKLOADS.put("single", new Workload(Shape.of(200, 1), Work.atATime(1), 1.2, true));
        WORKLOADS.put("burst", new Workload(Shape.of(200, 1), Work.atATime(16), 1.25, false));
        WORKLOADS.put("fleet", new Workload(Shape.of(40, 25), Work.atATime(1), 2, false));
        WORKLOADS.put("ingest", new Workload(Shape.of(200, 15).withApps(0), Work.perSecond(40_000), 1.1, true));
    }

    private static final double NEAR_FLOOR = 1.1;
    private static final double KEPT_PACE = 0.95;
    private static final double LATENCY = 3;
    private static final int MACHINE_MEGABYTES = 512;

    /** A server, its loads, and what has been measured of it. */
    private static final class Entrant {
        final Server server;
        final Map<Shape, Load> loads = new HashMap<>();
        final Map<Workload, List<Window>> windows = new HashMap<>();

        Entrant(Server server) {
            this.server = server;
        }
    }

    private final Lab lab;
    private final Report report;
    private final Entrant floor;
    private final List<Entrant> brokers;
    private final SequencedMap<Entrant, Mode> nodes = new LinkedHashMap<>();

    private Relays(Lab lab, Mode... modes) throws Exception {
        this.lab = lab;
        report = lab.report;
        floor = new Entrant(Peer.floor(lab));
        brokers = List.of(new Entrant(Peer.mosquitto(lab)), new Entrant(Peer.nats(lab)));
        for (Mode mode : modes) {
            BenchNode node = new BenchNode(lab, mode.label, Lab.SERVER_CORE);
            nodes.put(new Entrant((mode == Mode.CLUSTERED ? node.clustered() : node).start()), mode);
        }
    }

    static void run(Lab lab, List<String> names, Mode... modes) throws Exception {
        List<Map.Entry<String, Workload>> workloads = Lab.choose(WORKLOADS, names);
        new Relays(lab, modes).compare(workloads);
    }

    private void compare(List<Map.Entry<String, Workload>> workloads) throws Exception {
        List<Entrant> all = Stream.of(List.of(floor), brokers, nodes.keySet())
                .flatMap(some -> some.stream())
                .toList();
        for (int run = 1; run <= lab.plan.runs(5); run++) {
            for (var workload : workloads) {
                for (Entrant entrant : all) {
                    Window window = measure(entrant, workload.getValue());
                    report.note(
                            "Run %d, %s, %s".formatted(run, workload.getKey(), entrant.server.name()),
                            "%6.2f us of CPU each, %,9.0f a second, p99 %,.0f us"
                                    .formatted(window.cpuMicros(), window.perSecond(), window.p99Micros()));
                }
            }
        }
        for (Entrant entrant : nodes.keySet()) {
            workloads.forEach(workload -> judge(entrant, workload.getKey(), workload.getValue()));
        }
        for (Entrant entrant : nodes.keySet()) {
            BenchNode node = (BenchNode) entrant.server;
            report.note(
                    node.name() + ": peak of all workloads",
                    "JVM %.0f MB resident".formatted(node.jvm().peakMegabytes()));
            entrant.loads.values().forEach(Load::close);
            node.stopAndExpectStored(
                    entrant.loads.values().stream().mapToLong(Load::sent).sum());
        }
    }

    private Window measure(Entrant entrant, Workload workload) throws Exception {
        if (!entrant.loads.containsKey(workload.shape())) {
            entrant.loads.put(workload.shape(), new Load(lab, entrant.server, workload.shape()));
        }
        Load load = entrant.loads.get(workload.shape());
        boolean isNode = nodes.containsKey(entrant);
        boolean isFresh = entrant.windows.isEmpty();
        load.connect();
        if (isNode && isFresh) {
            // At its own pace, the JIT would be done with "paced" only in the middle of the window.
            load.warmUp(workload.equals(PACED) ? Work.perSecond(25_000) : workload.work(), 7);
        }
        load.warmUp(workload.work(), isNode ? 2 : 1);
        Window window = load.measure(workload.work(), isNode ? lab.plan.seconds(60) : lab.plan.peerSeconds);
        if (isNode && isFresh && workload.equals(PACED)) {
            judgeMemory((BenchNode) entrant.server, nodes.get(entrant));
        }
        load.disconnect();
        int rate = workload.work().rate();
        if (window.perSecond() < KEPT_PACE * rate) {
            report.check(
                    entrant.server.name() + ": the load's pace",
                    "%,.0f a second".formatted(window.perSecond()),
                    "%,d".formatted(rate),
                    false);
        }
        entrant.windows.computeIfAbsent(workload, _ -> new ArrayList<>()).add(window);
        return window;
    }

    private void judgeMemory(BenchNode node, Mode mode) {
        double jvm = node.jvm().residentMegabytes();
        double whole = jvm + node.postgresMegabytes();
        report.check(
                node.name() + ": paced, JVM",
                "%.0f MB resident".formatted(jvm),
                "at most " + mode.jvmMegabytes,
                jvm <= mode.jvmMegabytes);
        report.check(
                node.name() + ": paced, with Postgres",
                "%.0f MB".formatted(whole),
                "at most " + MACHINE_MEGABYTES,
                whole <= MACHINE_MEGABYTES);
    }

    private void judge(Entrant node, String name, Workload workload) {
        List<Window> own = node.windows.get(workload);
        Entrant peer = brokers.stream()
                .min(comparingDouble(broker -> median(broker.windows.get(workload), Window::cpuMicros)))
                .orElseThrow();
        List<Window> peers = peer.windows.get(workload);
        double lead = medianRatio(peers, own, Window::cpuMicros);
        double ofFloor = medianRatio(own, floor.windows.get(workload), Window::cpuMicros);
        String what = node.server.name() + ": " + name;
        report.check(
                what,
                "%.2fx %s; %.2f us, %.2f of floor's"
                        .formatted(lead, peer.server.name(), median(own, Window::cpuMicros), ofFloor),
                "at least " + workload.target() + "x"
                        + (workload.floorWillDo() ? ", or at most " + NEAR_FLOOR + " of floor's" : ""),
                lead >= workload.target() || (workload.floorWillDo() && ofFloor <= NEAR_FLOOR));
        if (workload.equals(PACED)) {
            double latency = medianRatio(own, peers, Window::p99Micros);
            report.check(
                    what + ", p99",
                    "%.2fx %s's; %,.0f us".formatted(latency, peer.server.name(), median(own, Window::p99Micros)),
                    "at most " + LATENCY + "x",
                    latency <= LATENCY);
        }
    }
}
