package io.pinrelay.e2e.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** The JSON that apps send. Extra fields are written as for {@link Json#object}, and replace the usual ones. */
public final class Dashboards {
    private Dashboards() {}

    /** Dashboard 1, with devices 0 and 1. */
    public static ObjectNode dashboard(ObjectNode... widgets) {
        return dashboard("", widgets);
    }

    public static ObjectNode dashboard(String fields, ObjectNode... widgets) {
        ObjectNode dashboard = Json.object("id: 1, name: 'Test'");
        dashboard.putArray("devices").add(device(0)).add(device(1));
        dashboard.putArray("widgets").addAll(List.of(widgets));
        return dashboard.setAll(Json.object(fields));
    }

    public static ObjectNode device(int id) {
        return Json.object("id: %d, name: 'Dev%d', boardType: 'ESP8266'".formatted(id, id));
    }

    /** A widget without a pin of its own. */
    public static ObjectNode widget(String type, int id, String fields) {
        return Json.object("type: '%s', id: %d, x: 0, y: 0, width: 2, height: 1".formatted(type, id))
                .setAll(Json.object(fields));
    }

    /** A widget on a pin of device 0, named as in {@code V1}, {@code D13} or {@code A0}. */
    public static ObjectNode onPin(String type, int id, String pin) {
        return onPin(type, id, pin, "");
    }

    public static ObjectNode onPin(String type, int id, String pin, String fields) {
        ObjectNode widget = widget(type, id, "deviceId: 0").setAll(pin(pin));
        return widget.setAll(Json.object(fields));
    }

    /** A widget on several pins of device 0. */
    public static ObjectNode onPins(String type, int id, List<String> pins, String fields) {
        ObjectNode widget = widget(type, id, "deviceId: 0");
        widget.putArray("pins").addAll(pins.stream().map(Dashboards::pin).toList());
        return widget.setAll(Json.object(fields));
    }

    public static ObjectNode chart(int id, ObjectNode... streams) {
        ObjectNode chart = widget("ENHANCED_GRAPH", id, "");
        chart.putArray("dataStreams").addAll(List.of(streams));
        return chart;
    }

    public static ObjectNode stream(int target, String pin) {
        return Json.object("targetId: " + target).set("pin", pin(pin));
    }

    private static ObjectNode pin(String name) {
        String type = switch (name.charAt(0)) {
            case 'V' -> "VIRTUAL";
            case 'D' -> "DIGITAL";
            case 'A' -> "ANALOG";
            default -> throw new IllegalArgumentException(name);
        };
        return Json.object("pinType: '%s', pin: %s".formatted(type, name.substring(1)));
    }
}
