package io.pinrelay.app;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Request;
import io.pinrelay.e2e.BrowserWindow;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Dashboards;
import io.pinrelay.e2e.client.Endpoint;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The bytes that a browser with an empty cache gets over HTTP, headers included, until a page is whole. */
record FirstLoad(Browser browser, Endpoint endpoint) {
    private static final int TARGET_BYTES = 150_000;

    private static final List<String> USUAL = List.of("BUTTON", "SLIDER", "DIGIT4_DISPLAY", "GAUGE", "LED");
    private static final List<String> OTHERS = List.of(
            "STYLED_BUTTON",
            "STEP",
            "MENU",
            "TEXT_INPUT",
            "NUMBER_INPUT",
            "TIME_INPUT",
            "RGB",
            "TWO_AXIS_JOYSTICK",
            "LABELED_VALUE_DISPLAY",
            "LEVEL_DISPLAY",
            "LCD",
            "TERMINAL",
            "TABLE");

    boolean measure() {
        System.out.printf("%-40s %8s %9s   (target: %d kB)%n", "First load", "kB", "Requests", TARGET_BYTES / 1000);
        List<String> all = new ArrayList<>(USUAL);
        all.addAll(OTHERS);
        List<Boolean> met =
                List.of(load("The sign-in page", window -> window, "/", "form"), dashboard(USUAL), dashboard(all));
        return !met.contains(false);
    }

    private boolean dashboard(List<String> types) {
        List<ObjectNode> widgets = new ArrayList<>();
        widgets.add(Dashboards.chart(100, Dashboards.stream(0, "V0"))
                .put("width", 8)
                .put("height", 3));
        for (String type : types) {
            int n = widgets.size();
            widgets.add(Dashboards.onPin(type, n, "V" + n)
                    .put("y", 1 + 2 * n)
                    .put("width", 8)
                    .put("height", 2));
        }
        try (Account account =
                Account.register(endpoint).with(Dashboards.dashboard(widgets.toArray(ObjectNode[]::new)))) {
            return load(
                    "A chart and %d other kinds of widget".formatted(types.size()),
                    window -> window.signedIn(Api.login(endpoint, account)),
                    "/dashboards/1",
                    "chart-widget");
        }
    }

    private boolean load(String name, UnaryOperator<BrowserWindow> prepare, String path, String lastToShow) {
        try (BrowserWindow window = new BrowserWindow(browser, endpoint, options -> options)) {
            List<Request> requests = new ArrayList<>();
            Page page = prepare.apply(window).page();
            page.onRequestFinished(requests::add);
            window.open(path).locator(lastToShow).waitFor();
            // Imports are lazy, so wait until no more come.
            for (int seen = 0; seen < requests.size(); page.waitForTimeout(1500)) {
                seen = requests.size();
            }
            int bytes = List.copyOf(requests).stream()
                    .map(Request::sizes)
                    .mapToInt(sizes -> sizes.responseHeadersSize + sizes.responseBodySize)
                    .sum();
            System.out.printf("%-40s %8.1f %9d%n", name, bytes / 1000.0, requests.size());
            return bytes <= TARGET_BYTES;
        }
    }
}
