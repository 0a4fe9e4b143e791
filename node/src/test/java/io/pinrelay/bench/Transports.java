package io.pinrelay.bench;

import static io.pinrelay.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.bench.Load.Window;
import io.pinrelay.bench.Load.Work;
import io.pinrelay.e2e.client.Endpoint;
import java.io.IOException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

/** The CPU time for a value on each other way through a node, beside that from a plain device to an app. */
final class Transports {
    private record Case(Shape shape, int window) {}

    private interface Setup {
        Load of(Shape shape) throws Exception;
    }

    /** Two nodes, of which the first is the home of every account. */
    private record Tunnel(BenchNode home, BenchNode entry) implements Server {
        @Override
        public String name() {
            return "a tunnel";
        }

        @Override
        public String protocol() {
            return home.protocol();
        }

        /** Devices come in at the other node, and apps at the home. */
        @Override
        public Endpoint endpoint() {
            return new Endpoint(
                    home.endpoint().host(),
                    entry.endpoint().plainPort(),
                    home.endpoint().tlsPort());
        }

        @Override
        public List<Tenant> enrol(Shape shape) throws IOException, SQLException {
            return home.enrol(shape);
        }

        @Override
        public double cpuSeconds() {
            return home.cpuSeconds() + entry.cpuSeconds();
        }

        @Override
        public double compilerSeconds() {
            return home.compilerSeconds() + entry.compilerSeconds();
        }
    }

    private static final SequencedMap<String, Case> CASES = new LinkedHashMap<>();

    static {
        CASES.put("small", new Case(Shape.of(20, 1), 1));
        CASES.put("bursts", new Case(Shape.of(20, 1), 16));
        CASES.put("wide", new Case(Shape.of(4, 10).withApps(4).withValues(32, 3, 60), 4));
        CASES.put("huge", new Case(Shape.of(1, 500).withValues(20, 1, 8), 1));
    }

    private Transports() {}

    static void toDevice(Lab lab, List<String> cases) throws Exception {
        BenchNode node = BenchNode.started(lab);
        besidePlain(lab, cases, node, 1.5, shape -> new Load(lab, node, shape, "--to-devices", "1"));
    }

    static void tls(Lab lab, List<String> cases) throws Exception {
        BenchNode node = BenchNode.started(lab);
        besidePlain(lab, cases, node, 1.5, shape -> Load.withTlsDevices(lab, node, shape));
    }

    static void webSocket(Lab lab, List<String> cases) throws Exception {
        BenchNode node = BenchNode.started(lab);
        besidePlain(lab, cases, node, 1.5, shape -> new Load(lab, node, shape, "--device-protocol", "websocket"));
    }

    static void rules(Lab lab, List<String> cases) throws Exception {
        BenchNode node = BenchNode.started(lab);
        besidePlain(lab, cases, node, 1.2, shape -> new Load(lab, node, shape.withRules(20)));
    }

    static void mqtt(Lab lab, List<String> cases) throws Exception {
        BenchNode node = BenchNode.started(lab);
        Peer mosquitto = Peer.mosquitto(lab);
        Setup overMqtt = shape -> new Load(lab, node, shape, "--device-protocol", "blynk-mqtt");
        compare(lab, cases, overMqtt, shape -> new Load(lab, mosquitto, shape), 1, "Mosquitto's");
    }

    static void tunnel(Lab lab, List<String> cases) throws Exception {
        BenchNode home =
                new BenchNode(lab, "The home", Lab.SERVER_CORE).clustered().start();
        BenchNode entry =
                new BenchNode(lab, "The entry", Lab.SERVER_CORE).joining(home).start();
        await().until(() -> home.query("select id from routing.node where cardinality(sees) > 0")
                        .size()
                == 2);
        besidePlain(lab, cases, home, 2.5, shape -> new Load(lab, new Tunnel(home, entry), shape));
        assertThat(home.query("select distinct node from routing.placement"))
                .as("the accounts' homes")
                .hasSize(1);
    }

    private static void besidePlain(Lab lab, List<String> cases, BenchNode node, double target, Setup subject)
            throws Exception {
        compare(lab, cases, subject, shape -> new Load(lab, node, shape), target, "the plain path's");
    }

    private static void compare(
            Lab lab, List<String> cases, Setup subject, Setup yardstick, double target, String whose) throws Exception {
        double seconds = lab.plan.seconds(1);
        // New code waits for the JIT longer than a short slice lasts.
        double slice = 2;
        for (var each : Lab.choose(CASES, cases)) {
            Shape shape = each.getValue().shape();
            Work work = Work.atATime(each.getValue().window());
            try (Load one = subject.of(shape);
                    Load other = yardstick.of(shape)) {
                for (Load load : List.of(one, other)) {
                    load.connect();
                    load.warmUp(work, slice);
                }
                Duel duel =
                        Duel.of(lab.plan.runs(3), () -> one.measure(work, seconds), () -> other.measure(work, seconds));
                lab.report.check(
                        "%s: %s, %d at a time".formatted(each.getKey(), shape, work.window()),
                        duel.describeCpu(),
                        "at most " + target + "x " + whose,
                        duel.ratio(Window::cpuMicros) <= target);
            }
            slice = 0.5;
        }
    }
}
