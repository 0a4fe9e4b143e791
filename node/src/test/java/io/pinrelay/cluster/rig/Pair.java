package io.pinrelay.cluster.rig;

import static io.pinrelay.cluster.rig.Waiting.eventually;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Client;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** An {@link Owner}'s device and app, both logged in. */
public record Pair(Device device, App app) implements AutoCloseable {
    private static final AtomicLong VALUES = new AtomicLong();

    /** Sends a new value each way. */
    public Pair relay() {
        long value = VALUES.incrementAndGet();
        device.send(20, 3, "vw·8·" + value);
        skipTo(app, Frame.of(20, 3, "1-0·vw·8·" + value));
        app.send(20, 4, "1-0·vw·9·" + value);
        skipTo(device, Frame.of(20, 4, "vw·9·" + value));
        return this;
    }

    /** Sets the button. */
    public void command(String value) {
        app.send(20, 5, "1-0·vw·1·" + value);
        skipTo(device, Frame.of(20, 5, "vw·1·" + value));
    }

    /** Adds a widget with this label, and waits until that is acknowledged. */
    public void edit(int widget, String label) {
        app.send(editFrame(widget, label));
        Frame reply = app.receive();
        while (reply.command() != 0) {
            reply = app.receive();
        }
        assertThat(reply).isEqualTo(Frame.response(6, 200));
    }

    /** Sends an edit and a command to a node that may have hung up. */
    public void tryToChange(int widget, String text) {
        try {
            app.send(Frame.of(20, 5, "1-0·vw·1·" + text), editFrame(widget, text));
        } catch (UncheckedIOException hungUp) {
            app.close();
        }
    }

    /** The labels of the widgets that {@link #edit} has added. */
    public List<String> labels() {
        app.drain();
        return app.load("1")
                .get("widgets")
                .valueStream()
                .filter(widget -> widget.get("id").asInt() > 1)
                .map(widget -> widget.get("label").asText())
                .toList();
    }

    public void assertLastCommand(String value) {
        assertThat(lastCommand()).containsExactly("vw·1·" + value);
    }

    /** The button, as the device gets it when it asks. */
    public List<String> lastCommand() {
        device.drain();
        return device.sync("vr·1");
    }

    /** Waits until the node has closed both connections, and returns what the app had not read. */
    public List<Frame> awaitDropped() {
        eventually(device::untilClosed);
        return Waiting.firstSuccess(app::untilClosed);
    }

    public static Frame editFrame(int widget, String label) {
        return Frame.of(33, 6, "1·" + onPin("GAUGE", widget, "V" + (20 + widget), "label: '" + label + "'"));
    }

    /** Passes over notices, such as those of devices that come and go. */
    public static void skipTo(Client client, Frame wanted) {
        Frame frame = client.receive();
        while (!frame.equals(wanted)) {
            assertThat(frame.command()).as("%s in place of %s", frame, wanted).isNotZero();
            frame = client.receive();
        }
    }

    @Override
    public void close() {
        device.close();
        app.close();
    }
}
