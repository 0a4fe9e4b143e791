package io.pinrelay.app;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.onPin;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import io.pinrelay.e2e.BrowserWindow;
import io.pinrelay.e2e.Grid;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Endpoint;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** Times the frames of a busy dashboard, all of it in view. It fails if one takes too long, or if an update is lost. */
record BusyDashboard(Browser browser, Endpoint endpoint) {
    private static final int WIDGETS = 50;
    private static final int UPDATES_A_SECOND = 500;
    private static final int SECONDS = 20;
    private static final double LONGEST_FRAME_MILLIS = 50;

    private static final List<String> TYPES = List.of(
            "GAUGE",
            "GAUGE",
            "LABELED_VALUE_DISPLAY",
            "DIGIT4_DISPLAY",
            "LED",
            "LEVEL_DISPLAY",
            "SLIDER",
            "BUTTON",
            "STEP",
            "TERMINAL");

    private static final String RECORD = """
            window.seen = { updates: 0, gaps: [] };
            board.watchAll(() => seen.updates++);
            const frame = (last) => requestAnimationFrame((now) => { seen.gaps.push(now - last); frame(now); });
            requestAnimationFrame(frame);""";

    private static final String REPORT = """
            () => {
              const gaps = seen.gaps.sort((a, b) => a - b);
              return { frames: gaps.length, median: gaps[gaps.length >> 1], p99: gaps[Math.floor(gaps.length * 0.99)], longest: gaps.at(-1) };
            }""";

    boolean measure() {
        Map<?, ?> frames;
        try (var account = Account.register(endpoint);
                var window = new BrowserWindow(browser, endpoint, options -> options.setViewportSize(1920, 1080))) {
            account.with(dashboard(
                    IntStream.range(0, WIDGETS).mapToObj(BusyDashboard::widget).toArray(ObjectNode[]::new)));
            Device device = account.device(0);
            account.app().close();
            Page page = window.signedIn(Api.login(endpoint, account)).open("/dashboards/1");
            // The first second is the page's loading.
            send(device, 1);
            page.waitForFunction(
                    "count => [...document.querySelectorAll('widget-view')].filter((view) => view.innerText).length === count",
                    WIDGETS);
            send(device, 1);
            var grid = new Grid(page);
            grid.withBoard(
                    "await board.sync(); await new Promise(requestAnimationFrame);" + RECORD + "seen.updates = 0;");
            send(device, SECONDS);
            page.waitForFunction("count => seen.updates === count", SECONDS * UPDATES_A_SECOND);
            frames = (Map<?, ?>) page.evaluate(REPORT);
            window.shoot("busy");
        }
        double longest = millis(frames, "longest");
        System.out.printf(
                "%n%d widgets at %d updates a second, for %d s: %s frames, median %.1f ms, 99th percentile %.1f ms, longest %.1f ms (target: 50)%n",
                WIDGETS,
                UPDATES_A_SECOND,
                SECONDS,
                frames.get("frames"),
                millis(frames, "median"),
                millis(frames, "p99"),
                longest);
        return longest <= LONGEST_FRAME_MILLIS;
    }

    private static ObjectNode widget(int index) {
        return onPin(TYPES.get(index % TYPES.size()), index + 1, "V" + index)
                .put("label", "Pin " + index)
                .put("x", index % 4 * 2)
                .put("y", index / 4 * 2)
                .put("width", 2)
                .put("height", 2)
                .put("max", 255);
    }

    /** Each update is a message of its own, at an even pace. */
    private static void send(Device device, int seconds) {
        var random = new Random(seconds);
        long start = System.nanoTime();
        for (int sent = 0; sent < seconds * UPDATES_A_SECOND; sent++) {
            LockSupport.parkNanos(start + TimeUnit.SECONDS.toNanos(sent) / UPDATES_A_SECOND - System.nanoTime());
            device.send(20, 2, "vw·" + sent % WIDGETS + "·" + random.nextInt(2550) / 10.0);
        }
        device.expectNothing();
    }

    private static double millis(Map<?, ?> frames, String name) {
        return ((Number) frames.get(name)).doubleValue();
    }
}
