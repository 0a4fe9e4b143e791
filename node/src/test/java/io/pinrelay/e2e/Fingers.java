package io.pinrelay.e2e;

import com.google.gson.JsonParser;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.BoundingBox;
import java.time.Instant;
import java.util.function.IntFunction;

/** Gestures on a phone. Playwright can only tap, so these fingers are Chromium's own. */
final class Fingers {
    private static final int STEPS = 4;

    private final BrowserWindow window;
    private final CDPSession chromium;
    private long touchedAt = Instant.now().minusSeconds(60).getEpochSecond();

    Fingers(BrowserWindow window) {
        this.window = window;
        chromium = window.page().context().newCDPSession(window.page());
    }

    void swipe(Locator from, int dx, int dy) {
        BoundingBox box = boxOf(from);
        move(step -> finger(0, box, dx * step / (double) STEPS, dy * step / (double) STEPS));
    }

    /** Two fingers at the middle go four times as far apart. */
    void pinchOpen(Locator area) {
        BoundingBox box = boxOf(area);
        move(step -> {
            double apart = 25 + 75.0 * step / STEPS;
            return finger(0, box, -apart, 0) + ", " + finger(1, box, apart, 0);
        });
    }

    /** What a touch does, scroll or drag, goes by the frame that was last drawn. */
    private BoundingBox boxOf(Locator target) {
        window.settle();
        return target.boundingBox();
    }

    private static String finger(int id, BoundingBox box, double dx, double dy) {
        return "{id: %d, x: %s, y: %s}".formatted(id, box.x + box.width / 2 + dx, box.y + box.height / 2 + dy);
    }

    private void move(IntFunction<String> fingersAt) {
        for (int step = 0; step <= STEPS; step++) {
            touch(step == 0 ? "touchStart" : "touchMove", fingersAt.apply(step));
        }
        touch("touchEnd", "");
        window.settle();
    }

    /** The events are dated a second apart. A quick swipe is a fling, and Chromium takes the next tap for its stop. */
    private void touch(String type, String fingers) {
        String event = "{type: '%s', touchPoints: [%s], timestamp: %d}".formatted(type, fingers, ++touchedAt);
        chromium.send("Input.dispatchTouchEvent", JsonParser.parseString(event).getAsJsonObject());
    }
}
