package io.pinrelay.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.onPins;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.WebSocketRoute;
import com.microsoft.playwright.options.BoundingBox;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What widgets do when the page's connection breaks under them. */
class AppOutageTest extends OnBrowser {
    private final List<WebSocketRoute> sockets = new ArrayList<>();
    private boolean away;

    @Test
    void textThatWasRefusedIsNotSentByLeavingItsField() {
        Device device = show(onPin("TEXT_INPUT", 1, "V1", "width: 4"));
        Locator field = page().locator("text-input-face input");
        field.fill("open");
        disconnect();
        field.press("Enter");
        assertThat(text("Not sent")).isVisible();
        reconnect();

        field.blur();
        field.fill("close");
        field.press("Enter");

        assertEquals("vw·1·close", nextWrite(device));
    }

    @Test
    void anLcdShowsNothingThatWasClearedMeanwhile() {
        Device device = show(onPins("LCD", 1, List.of("V1", "V1"), "advancedMode: true, width: 8, height: 2"));
        device.write("vw·1·p·0·0·DOOR OPEN");
        assertThat(page().locator(".lcd")).hasText("DOOR OPEN");

        disconnect();
        device.write("vw·1·clr", "vw·1·p·0·0·OK");
        reconnect();

        assertThat(page().locator(".lcd")).hasText("OK");
    }

    @Test
    void aJoystickThatWasLetGoMeanwhileReturnsToItsCentre() {
        ObjectNode joystick =
                onPins("TWO_AXIS_JOYSTICK", 1, List.of("V1", "V1"), "autoReturnOn: true, width: 4, height: 3");
        joystick.get("pins").forEach(pin -> ((ObjectNode) pin).put("min", 0).put("max", 2));
        Device device = show(joystick);
        page().locator(".pad").waitFor();
        settle();
        BoundingBox pad = page().locator(".pad").boundingBox();
        page().mouse().move(pad.x + pad.width * 0.9, pad.y + pad.height / 2);
        page().mouse().down();
        assertEquals("vw·1·2·1", nextWrite(device));

        disconnect();
        page().mouse().up();
        assertThat(text("Not sent")).isVisible();
        reconnect();

        assertEquals("vw·1·1·1", nextWrite(device));
    }

    private Device show(ObjectNode widget) {
        Account account = account(widget);
        Device device = account.device(0);
        page().routeWebSocket("**/dashws", socket -> {
            if (away) {
                socket.close();
            } else {
                socket.connectToServer();
                sockets.add(socket);
            }
        });
        open(account, "/dashboards/1");
        awaitStale(false);
        return device;
    }

    /** The page's socket leads through this process, which passes messages on only while it waits for the page. */
    private String nextWrite(Device device) {
        List<Frame> frames = new ArrayList<>();
        page().waitForCondition(() -> frames.addAll(device.drain()) || !frames.isEmpty());
        return frames.get(0).text();
    }

    private void disconnect() {
        away = true;
        sockets.remove(sockets.size() - 1).close();
        awaitStale(true);
    }

    private void reconnect() {
        away = false;
        awaitStale(false);
    }

    private void awaitStale(boolean stale) {
        page().waitForFunction("stale => document.querySelector('widget-view')?.board.stale === stale", stale);
    }
}
