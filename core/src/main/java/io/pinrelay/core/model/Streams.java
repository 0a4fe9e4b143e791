package io.pinrelay.core.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.protocol.Pin;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Finds the pins in a widget's JSON. A stream is an object with {@code pin} and {@code pinType}. */
public final class Streams {
    private Streams() {}

    /** Visits each stream that names a pin: those in {@code pins}, or else the widget itself. */
    public static void forEach(ObjectNode widget, BiConsumer<Pin, ObjectNode> visitor) {
        for (JsonNode stream : all(widget)) {
            Pin pin = pin(stream);
            if (pin != null) {
                visitor.accept(pin, (ObjectNode) stream);
            }
        }
    }

    static Iterable<JsonNode> all(ObjectNode widget) {
        return widget.has("pins") ? widget.path("pins") : widget.arrayNode().add(widget);
    }

    /** A digital pin in PWM mode is written as an analog one, so that is what it counts as. */
    public static @Nullable Pin pin(JsonNode stream) {
        int number = stream.path("pin").asInt(-1);
        if (number < 0 || number > Pin.MAX_NUMBER) {
            return null;
        }
        return switch (stream.path("pinType").asText()) {
            case "VIRTUAL" -> Pin.of(Pin.Type.VIRTUAL, number);
            case "DIGITAL" -> Pin.of(isPwm(stream) ? Pin.Type.ANALOG : Pin.Type.DIGITAL, number);
            case "ANALOG" -> Pin.of(Pin.Type.ANALOG, number);
            default -> null;
        };
    }

    static boolean isPwm(JsonNode stream) {
        return stream.path("pwmMode").asBoolean()
                && stream.path("pinType").asText().equals("DIGITAL");
    }
}
