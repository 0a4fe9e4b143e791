package io.pinrelay.bench;

import static io.pinrelay.bench.Load.Work.LOGINS;

import io.pinrelay.bench.Load.Window;
import java.util.List;

/** Devices connect, log in and leave, 32 at a time, beside anonymous clients that do so at Mosquitto. */
final class Logins {
    private Logins() {}

    static void run(Lab lab) throws Exception {
        BenchNode node = BenchNode.started(lab);
        Peer mosquitto = Peer.mosquitto(lab);
        double seconds = lab.plan.seconds(1);
        for (boolean tls : List.of(false, true)) {
            double slice = 3;
            for (Shape shape : List.of(Shape.of(64, 1), Shape.of(100, 50))) {
                try (Load own = load(lab, node, shape, tls);
                        Load peers = load(lab, mosquitto, shape, tls)) {
                    own.warmUp(LOGINS, slice);
                    Duel duel = Duel.of(
                            lab.plan.runs(3), () -> own.measure(LOGINS, seconds), () -> peers.measure(LOGINS, seconds));
                    lab.report.check(
                            (tls ? "TLS, " : "Plain, ") + shape,
                            duel.describeRate(),
                            "at least Mosquitto's",
                            duel.ratio(Window::perSecond) >= 1);
                    lab.report.note("", duel.describeCpu());
                }
                slice = 1;
            }
        }
    }

    private static Load load(Lab lab, Server server, Shape shape, boolean tls) throws Exception {
        return tls ? Load.withTlsDevices(lab, server, shape.withApps(0)) : new Load(lab, server, shape.withApps(0));
    }
}
