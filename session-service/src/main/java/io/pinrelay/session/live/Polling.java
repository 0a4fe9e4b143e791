package io.pinrelay.session.live;

import io.pinrelay.core.model.Widget;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Pin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Asks devices for the pins of displays that have a frequency. */
final class Polling {
    private static final int SHORTEST_MILLIS = 1_000;

    private final LiveDashboard dashboard;
    private final Map<Long, Long> polledAt = new HashMap<>();
    private List<Widget> polled = List.of();

    Polling(LiveDashboard dashboard) {
        this.dashboard = dashboard;
    }

    void rewire() {
        polled = dashboard.model().widgets().stream()
                .filter(widget -> widget.pollMillis() > 0)
                .toList();
        polledAt.keySet().retainAll(polled.stream().map(Widget::id).toList());
    }

    /** Makes every widget due, for an app that has nothing to show yet. */
    void restart() {
        polledAt.clear();
    }

    void tick(long now) {
        for (Widget widget : polled) {
            long period = Math.max(widget.pollMillis(), SHORTEST_MILLIS);
            long since = now - polledAt.getOrDefault(widget.id(), 0L);
            if ((since >= period || since < 0) && ask(widget)) {
                // Counting from when it was due keeps the ticks' jitter from adding up.
                polledAt.put(
                        widget.id(), since >= period && since < period + SHORTEST_MILLIS ? now - since + period : now);
            }
        }
    }

    private boolean ask(Widget widget) {
        boolean asked = false;
        for (LiveDevice device : dashboard.receivers(widget.target())) {
            for (Pin pin : widget.pins()) {
                asked |= device.connections.send(Command.WRITE, MessageId.POLL, pin.operation('r'));
            }
        }
        return asked;
    }
}
