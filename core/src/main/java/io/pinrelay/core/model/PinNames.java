package io.pinrelay.core.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.protocol.Pin;
import io.pinrelay.protocol.Refusal;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The names that an owner has given to a device's pins. They are the field {@code pinNames} of its JSON. */
public record PinNames(Map<Pin, String> byPin, Map<String, Pin> byName) {
    static final String FIELD = "pinNames";

    private static final PinNames NONE = new PinNames(Map.of(), Map.of());
    private static final Pattern PIN = Pattern.compile("[VDAvda]\\d{1,3}");

    /** A name is one level of an MQTT topic, and an item of a list with commas. */
    private static final Pattern NAME = Pattern.compile("(?! )[^/+#,\\p{Cc}\\p{Cs}]{1,50}(?<! )");

    /** The names of a stored device. A field that does not hold valid names is one of the app's own. */
    static PinNames of(Spec device) {
        try {
            return parse(device.tree().path(FIELD));
        } catch (Refusal notNames) {
            return NONE;
        }
    }

    /** Reads what a client sent. */
    static PinNames parse(JsonNode given) {
        if (given.isMissingNode()) {
            return NONE;
        }
        Map<Pin, String> byPin = new HashMap<>();
        Map<String, Pin> byName = new HashMap<>();
        Spec.object(given).forEachEntry((key, value) -> {
            Pin pin = Pin.named(key);
            String name = value.asText();
            if (!value.isTextual()
                    || !NAME.matcher(name).matches()
                    || PIN.matcher(name).matches()) {
                throw Refusal.illegal("a pin's name has 1 to 50 characters, none of / + # and the comma,"
                        + " no space at either end, and does not look like a pin");
            }
            if (byPin.put(pin, name) != null || byName.put(name, pin) != null) {
                throw Refusal.taken("each pin has one name, and each name one pin: " + name);
            }
        });
        return new PinNames(Map.copyOf(byPin), Map.copyOf(byName));
    }

    Optional<Pin> pinNamed(String name) {
        return PIN.matcher(name).matches() && Integer.parseInt(name.substring(1)) <= Pin.MAX_NUMBER
                ? Optional.of(Pin.named(name))
                : Optional.ofNullable(byName.get(name));
    }
}
