package io.pinrelay.session.live;

import io.pinrelay.core.model.Widget;
import io.pinrelay.core.model.WidgetType;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Pin;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells a device what the relay has stored for it. */
public final class DeviceSync {
    private DeviceSync() {}

    /** The pins of widgets in the dashboard's order, then the rest. */
    public static void all(LiveDevice device, Peer to, int id) {
        Set<Pin> pins = new LinkedHashSet<>(widgetsOf(device).keySet());
        device.slots().forEach(slot -> pins.add(slot.pin));
        pins.forEach(pin -> send(device, pin, to, id));
    }

    /** A pin that is one part of a colour or a position brings the other parts along. */
    public static void pins(LiveDevice device, List<Pin> asked, Peer to, int id) {
        Set<Pin> pins = new LinkedHashSet<>();
        for (Pin pin : new LinkedHashSet<>(asked)) {
            Pin keeper = device.keeper(pin);
            for (Widget widget : device.widgets(keeper)) {
                if (widget.type().role() == WidgetType.Role.CONTROL) {
                    pins.addAll(widget.pins());
                }
            }
            pins.add(keeper);
        }
        pins.forEach(pin -> send(device, pin, to, id));
    }

    /** Sends what timers have just written unheard: a valve must not stay open because its board was reconnecting. */
    public static void makeUp(LiveDevice device, Peer to, long now) {
        for (Slot slot : device.slots()) {
            long unheardAt = slot.takeUnheardAt();
            if (now - unheardAt < Timetable.MAKE_UP_MILLIS && !send(device, slot.pin, to, MessageId.TIMER)) {
                // An MQTT client hears nothing until it has subscribed.
                slot.unheardAt(unheardAt);
            }
        }
    }

    /** Sets up the physical pins that widgets and rules use, on each of the device's connections. */
    public static void pinModes(LiveDevice device) {
        device.connections.list().forEach(connection -> pinModes(device, connection));
    }

    static void pinModes(LiveDevice device, Peer to) {
        Map<Integer, String> modes = new LinkedHashMap<>();
        widgetsOf(device).forEach((pin, widgets) -> {
            if (pin.type() != Pin.Type.VIRTUAL) {
                // A display on the pin of a control must not turn it into an input.
                if (has(widgets, WidgetType.Role.CONTROL)) {
                    modes.put(pin.number(), "out");
                } else if (has(widgets, WidgetType.Role.DISPLAY)
                        || widgets.getFirst().type() == WidgetType.LCD) {
                    modes.putIfAbsent(pin.number(), "in");
                }
            }
        });
        device.dashboard
                .rules()
                .written(device.id)
                .filter(pin -> pin.type() != Pin.Type.VIRTUAL)
                .forEach(pin -> modes.put(pin.number(), "out"));
        String body = "";
        for (Map.Entry<Integer, String> mode : modes.entrySet()) {
            String pair = "\0" + mode.getKey() + "\0" + mode.getValue();
            if ("pm".length() + body.length() + pair.length() > to.maxBody()) {
                sendModes(body, to);
                body = "";
            }
            body += pair;
        }
        sendModes(body, to);
    }

    private static void sendModes(String pairs, Peer to) {
        if (!pairs.isEmpty()) {
            to.send(Command.WRITE, MessageId.PIN_MODES, "pm" + pairs);
        }
    }

    static boolean send(LiveDevice device, Pin pin, Peer to, int id) {
        List<Widget> widgets = device.widgets(pin);
        boolean onlyEvents = !widgets.isEmpty()
                && widgets.stream().allMatch(widget -> widget.type().role() == WidgetType.Role.FEED);
        byte[] value = device.state(pin).getValue().toByteArray();
        return value.length > 0 && !onlyEvents && to.send(Command.WRITE, id, pin.writePrefix(), value, 0, value.length);
    }

    private static Map<Pin, List<Widget>> widgetsOf(LiveDevice device) {
        Map<Pin, List<Widget>> own = new LinkedHashMap<>();
        device.dashboard.wiring().widgets().forEach((pin, widgets) -> {
            if (pin.target() == device.id) {
                own.put(pin.pin(), widgets);
            }
        });
        return own;
    }

    private static boolean has(List<Widget> widgets, WidgetType.Role role) {
        return widgets.stream().anyMatch(widget -> widget.type().role() == role);
    }
}
