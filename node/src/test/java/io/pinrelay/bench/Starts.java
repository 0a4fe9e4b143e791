package io.pinrelay.bench;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.testkit.Patience.await;

import io.pinrelay.bench.Load.Work;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.node.process.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * From running the launcher, with Postgres down too, until a device and an app have logged in and the app has the
 * device's value. The node has two cores.
 */
final class Starts {
    private static final double TARGET_SECONDS = 3;

    private Starts() {}

    static void run(Lab lab) throws Exception {
        BenchNode node = new BenchNode(lab, "Pinrelay", Lab.BOTH_CORES).start();
        Account account = Account.register(node.endpoint()).with(dashboard());
        account.close();
        measure(lab, node, account, "With one account");

        Shape shape = Shape.of(400, 25).withApps(0).withValues(5, 1, 5);
        try (Load load = new Load(lab, node, shape)) {
            load.connect();
            load.measure(Work.perSecond(shape.allDevices() * shape.pins()), 1.1);
            load.disconnect();
        }
        measure(lab, node, account, "With 10,000 devices and 50,000 series");
    }

    private static void measure(Lab lab, BenchNode node, Account account, String what)
            throws IOException, InterruptedException {
        List<Double> times = new ArrayList<>();
        for (int run = 0; run < lab.plan.runs(3); run++) {
            node.stop();
            long start = System.nanoTime();
            Program program = node.launch();
            relayOneValue(program, node.endpoint(), account);
            times.add((System.nanoTime() - start) / 1e9);
            program.awaitOutput("Pinrelay is (running)");
        }
        double median = Report.median(times, time -> time);
        lab.report.check(
                what,
                "%.2f s, of %s"
                        .formatted(median, times.stream().map("%.2f"::formatted).toList()),
                "at most " + TARGET_SECONDS + " s",
                median <= TARGET_SECONDS);
    }

    /** Like firmware, the device comes again when it is turned away. The time for that counts. */
    private static void relayOneValue(Program program, Endpoint endpoint, Account account) {
        try (Device device = await().pollInterval(Duration.ofMillis(10))
                        .failFast("the node did not start", () -> !program.isAlive())
                        .ignoreExceptionsMatching(e -> e instanceof UncheckedIOException || e instanceof AssertionError)
                        .until(() -> endpoint.device().login(account.token(0)), Device::isOpen);
                App app = endpoint.app().login(account.credentials())) {
            device.send(20, 2, "vw·1·21.5");
            app.expect(20, 2, "1-0·vw·1·21.5");
        }
    }
}
