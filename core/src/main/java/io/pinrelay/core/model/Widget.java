package io.pinrelay.core.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.Limits;
import io.pinrelay.protocol.Pin;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A widget, without its value: values belong to pins. All but the spec is read out of the spec.
 *
 * @param pollMillis how often the device is asked for the widget's pins, or 0 if it sends them by itself
 */
public record Widget(long id, WidgetType type, int target, List<Pin> pins, int pollMillis, Spec spec) {
    /** A widget as an app sent it, and the values that it came with. */
    public record Given(Widget widget, Map<TargetPin, String> values) {}

    public static Widget of(ObjectNode json) {
        WidgetType type = WidgetType.of(json.path("type").asText());
        Set<Pin> pins = new LinkedHashSet<>();
        Streams.forEach(json, (pin, stream) -> pins.add(pin));
        // A control has a frequency too, but that one paces the app.
        boolean polled = type.role() == WidgetType.Role.DISPLAY
                || (type == WidgetType.LCD && !json.path("advancedMode").asBoolean());
        return new Widget(
                json.path("id").asLong(),
                type,
                json.path("deviceId").asInt(),
                List.copyOf(pins),
                polled ? Math.max(0, json.path("frequency").asInt()) : 0,
                Spec.of(json));
    }

    /** Checks and completes what an app sent. */
    public static Given parse(JsonNode given) {
        ObjectNode json = Spec.object(given);
        Spec.id(json, Long.MAX_VALUE);
        if (!json.path("type").isTextual()) {
            throw new Refusal(Status.ILLEGAL_BODY, "a widget needs a type");
        }
        for (JsonNode stream : Streams.all(json)) {
            if (stream.path("pin").asLong() > Pin.MAX_NUMBER) {
                throw new Refusal(Status.ILLEGAL_BODY, "a pin number is 0 to 255");
            }
        }
        if (Spec.of(json).size() > Limits.WIDGET_BYTES) {
            throw Refusal.excessive("the widget is too large");
        }
        Defaults.fillWidget(json);
        Map<TargetPin, String> values = new LinkedHashMap<>();
        Streams.forEach(json, (pin, stream) -> {
            String value = stream.path("value").asText("");
            if (!value.isEmpty()) {
                values.putIfAbsent(new TargetPin(json.path("deviceId").asInt(), pin), value);
            }
            stream.remove("value");
        });
        return new Given(of(json), values);
    }

    /** As {@link #parse}, for a widget that comes on its own and so must have a size. */
    public static Given parsePlaced(JsonNode given) {
        if (given.path("width").asInt() < 1 || given.path("height").asInt() < 1) {
            throw new Refusal(Status.NOT_ALLOWED, Refusal.Kind.INVALID, "a widget is at least 1 by 1");
        }
        return parse(given);
    }

    public Widget edit(Consumer<ObjectNode> change) {
        ObjectNode json = spec.tree();
        change.accept(json);
        return of(json);
    }

    public List<TargetPin> targetPins() {
        return pins.stream().map(pin -> new TargetPin(target, pin)).toList();
    }

    /** Those of its analog pins that stand for a digital pin in PWM mode. */
    Set<Pin> pwmPins() {
        Set<Pin> found = new LinkedHashSet<>();
        if (pins.stream().anyMatch(pin -> pin.type() == Pin.Type.ANALOG)) {
            Streams.forEach(spec.tree(), (pin, stream) -> {
                if (Streams.isPwm(stream)) {
                    found.add(pin);
                }
            });
        }
        return found;
    }
}
