package io.pinrelay.cluster;

import io.pinrelay.cluster.rig.Cluster;
import io.pinrelay.cluster.rig.Pair;
import io.pinrelay.cluster.rig.Sandbox;
import io.pinrelay.cluster.scenario.Distance;
import io.pinrelay.cluster.scenario.Failover;
import io.pinrelay.cluster.scenario.GeoDns;
import io.pinrelay.cluster.scenario.Partition;
import io.pinrelay.cluster.scenario.RollingRestart;
import io.pinrelay.cluster.scenario.Stampede;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What {@code ./dev bench cluster} runs: the scenarios of the tests, each on a new cluster with the launcher's own JVM options. */
public final class Benchmark {
    private interface Play {
        void on(Cluster cluster) throws Exception;
    }

    private record Scenario(String name, boolean needsNetwork, Play play) {}

    private static final List<Scenario> SCENARIOS = List.of(
            local("kill", cluster -> report("kill -9: relaying again", Failover.kill(cluster), 10)),
            local("freeze", cluster -> report("SIGSTOP: relaying again", Failover.freeze(cluster), 20)),
            local(
                    "freeze-in-transaction",
                    cluster -> report(
                            "SIGSTOP in a transaction: relaying again", Failover.freezeInTransaction(cluster), 20)),
            partition(Partition.HOME_FROM_ALL),
            partition(Partition.HOME_FROM_POSTGRES),
            partition(Partition.HOME_FROM_PEERS),
            partition(Partition.ALL_FROM_EACH_OTHER),
            new Scenario("dns", false, Benchmark::dns),
            local("rolling-restart", Benchmark::rollingRestart),
            local("stampede-400x25", cluster -> stampede(cluster, 400, 25)),
            local("stampede-10000x1", cluster -> stampede(cluster, 10_000, 1)),
            new Scenario("distance", true, Benchmark::distance));

    private static boolean allMet = true;

    private Benchmark() {}

    /** Takes the names of scenarios, or none for all. Exits with 0 only if each was played and met its target. */
    public static void main(String[] arguments) throws InterruptedException {
        List<String> known = SCENARIOS.stream().map(Scenario::name).toList();
        List<String> names = arguments.length == 0 ? known : Arrays.asList(arguments);
        if (!known.containsAll(names)) {
            System.err.println("Usage: ./dev bench cluster [SCENARIO...], out of:\n  " + String.join("\n  ", known));
            System.exit(2);
        }
        for (String name : names) {
            try {
                play(SCENARIOS.get(known.indexOf(name)));
            } catch (AssertionError | Exception e) {
                allMet = false;
                System.out.println(name + " failed; the nodes' logs are in node/target/cluster-logs");
                e.printStackTrace(System.out);
            }
        }
        System.exit(allMet ? 0 : 1);
    }

    private static void play(Scenario scenario) throws Exception {
        if (scenario.needsNetwork() && !Sandbox.isInside()) {
            Optional<String> obstacle = Sandbox.obstacle();
            obstacle.ifPresent(reason -> System.out.println(scenario.name() + " was skipped: " + reason));
            allMet &= obstacle.isEmpty()
                    && Sandbox.java(Benchmark.class, scenario.name())
                                    .inheritIO()
                                    .start()
                                    .waitFor()
                            == 0;
            return;
        }
        try (var cluster = new Cluster("bench-" + scenario.name(), "")) {
            scenario.play().on(cluster);
        }
    }

    private static Scenario local(String name, Play play) {
        return new Scenario(name, false, cluster -> {
            cluster.start();
            play.on(cluster);
        });
    }

    private static Scenario partition(Partition partition) {
        String name = "cut-" + partition.name().toLowerCase(Locale.ROOT).replace('_', '-');
        return new Scenario(name, true, cluster -> {
            cluster.start();
            report(name + ": meeting again", partition.play(cluster), 60);
        });
    }

    private static void dns(Cluster cluster) throws IOException, InterruptedException {
        try (var geoDns = new GeoDns(cluster)) {
            GeoDns.Times times = geoDns.killHome(GeoDns.Patience.WORST_CASE);
            report("kill -9: gdnsd has moved both names", times.untilNamesMoved(), 15);
            report("kill -9: a redirected device is back, at worst", times.untilDeviceIsBack(), 90);
        }
    }

    private static void rollingRestart(Cluster cluster) throws IOException, InterruptedException {
        List<Duration> away = RollingRestart.play(cluster, 600);
        report("Rolling restart, 600 devices: median of longest away", percentile(away, 50), 1);
        report("Rolling restart, 600 devices: longest away", percentile(away, 100), 1);
    }

    private static void stampede(Cluster cluster, int accounts, int devicesEach) {
        var stampede = new Stampede(cluster, accounts, devicesEach);
        for (boolean cold : List.of(true, false)) {
            Stampede.Wave wave = stampede.wave();
            String name = "%d accounts of %d, %s: ".formatted(accounts, devicesEach, cold ? "cold" : "warm");
            int allowed = cold ? accounts * devicesEach : 0;
            report(name + "all logged in", wave.untilAllAreIn(), 10);
            row(name + "look-up queries", "" + wave.lookUps(), "at most " + allowed, wave.lookUps() <= allowed);
            row(name + "all statements", "" + wave.statements(), "", true);
        }
    }

    /** Near and far take turns, so that neither gains from a warmer JVM. */
    private static void distance(Cluster cluster) throws IOException {
        Distance distance = Distance.across(cluster);
        try (Pair pair = distance.owner().meet(cluster.us, cluster.us)) {
            Distance.roundTrips(pair, 100_000);
            for (int turn = 0; turn < 4; turn++) {
                Duration apart = turn % 2 == 0 ? Duration.ZERO : Distance.ROUND_TRIP;
                distance.line().setRoundTrip(apart);
                List<Duration> times = Distance.roundTrips(pair, 30_000);
                row(
                        "Device to app and back, regions " + apart.toMillis() + " ms apart: p50, p99",
                        "%d, %d us"
                                .formatted(
                                        percentile(times, 50).toNanos() / 1000,
                                        percentile(times, 99).toNanos() / 1000),
                        apart.isZero() ? "" : "as above",
                        true);
            }
        }
    }

    private static Duration percentile(List<Duration> sorted, int percent) {
        return sorted.get((sorted.size() - 1) * percent / 100);
    }

    private static void report(String what, Duration time, int targetSeconds) {
        boolean met = time.compareTo(Duration.ofSeconds(targetSeconds)) < 0;
        row(what, "%.2f s".formatted(time.toMillis() / 1000.0), "under " + targetSeconds + " s", met);
    }

    private static void row(String what, String figure, String target, boolean met) {
        allMet &= met;
        System.out.printf("%-58s %12s   %s%s%n", what, figure, target, met ? "" : "   MISSED");
    }
}
