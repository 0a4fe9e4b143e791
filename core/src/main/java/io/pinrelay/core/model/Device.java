package io.pinrelay.core.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.Limits;
import io.pinrelay.protocol.Pin;
import io.pinrelay.protocol.Refusal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A device as its owner described it. One that was created without a token cannot log in until it gets one. */
public record Device(int id, long key, @Nullable String token, SeriesIds series, Spec spec, PinNames names)
        implements Target {

    /** Apps send these back with the rest, but they are the relay's to tell. */
    private static final List<String> NOT_THE_APPS = List.of(
            "token",
            "status",
            "connectTime",
            "disconnectTime",
            "firstConnectTime",
            "dataReceivedAt",
            "lastLoggedIP",
            "hardwareInfo",
            "deviceOtaInfo",
            "events");

    public Device(int id, long key, @Nullable String token, SeriesIds series, Spec spec) {
        this(id, key, token, series, spec, PinNames.of(spec));
    }

    static Device create(JsonNode given, Keys keys) {
        ObjectNode json = described(given);
        PinNames names = PinNames.parse(json.path(PinNames.FIELD));
        int id = idOf(given);
        long key = keys.next();
        return new Device(id, key, null, new SeriesIds(key), Spec.of(json), names);
    }

    public static int idOf(JsonNode given) {
        return (int) Spec.id(given, FIRST_TAG_ID - 1);
    }

    public String name() {
        return spec.tree().path("name").asText("Device " + id);
    }

    /** The pin that has this name, or that this spells out, as {@code V1} does. */
    public Optional<Pin> pinNamed(String name) {
        return names.pinNamed(name);
    }

    /** Its given name, or else one such as {@code V1}. */
    public String nameOf(Pin pin) {
        return names.byPin().getOrDefault(pin, pin.toString());
    }

    /** An app that knows nothing of pins' names leaves them as they are. */
    Device describedAs(JsonNode given) {
        ObjectNode json = Spec.object(given).deepCopy();
        if (!json.has(PinNames.FIELD) && !names.byPin().isEmpty()) {
            json.set(PinNames.FIELD, spec.tree().get(PinNames.FIELD));
        }
        ObjectNode next = described(json);
        PinNames nextNames = PinNames.parse(next.path(PinNames.FIELD));
        return new Device(id, key, token, series, Spec.of(next), nextNames);
    }

    /** Null takes the name away. */
    Device withPinNamed(Pin pin, @Nullable String name) {
        ObjectNode json = spec.tree();
        ObjectNode all = json.putObject(PinNames.FIELD);
        names.byPin().keySet().stream()
                .sorted(Comparator.comparingInt(Pin::index))
                .forEach(named -> all.put(named.toString(), nameOf(named)));
        if (name == null) {
            all.remove(pin.toString());
        } else {
            all.put(pin.toString(), name);
        }
        return describedAs(json);
    }

    public Device withNewToken() {
        return new Device(id, key, Tokens.next(), series, spec, names);
    }

    public Device withSeries(SeriesIds next) {
        return new Device(id, key, token, next, spec, names);
    }

    private static ObjectNode described(JsonNode given) {
        ObjectNode json = Defaults.fill(given, "device").remove(NOT_THE_APPS);
        if (json.path("name").asText().length() > Limits.DEVICE_NAME) {
            throw Refusal.illegal("the device's name is too long");
        }
        return json;
    }
}
