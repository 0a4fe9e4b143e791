package io.pinrelay.core.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.Limits;
import io.pinrelay.protocol.Refusal;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A device as its owner described it. One that was created without a token cannot log in until it gets one. */
public record Device(int id, long key, @Nullable String token, SeriesIds series, Spec spec) implements Target {
    private static final SecureRandom RANDOM = new SecureRandom();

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

    static Device create(JsonNode given, Keys keys) {
        Spec spec = describe(given);
        int id = idOf(given);
        long key = keys.next();
        return new Device(id, key, null, new SeriesIds(key), spec);
    }

    public static int idOf(JsonNode given) {
        return (int) Spec.id(given, FIRST_TAG_ID - 1);
    }

    public String name() {
        return spec.tree().path("name").asText("Device " + id);
    }

    Device describedAs(JsonNode given) {
        return new Device(id, key, token, series, describe(given));
    }

    public Device withNewToken() {
        byte[] secret = new byte[24];
        RANDOM.nextBytes(secret);
        return new Device(id, key, Base64.getUrlEncoder().encodeToString(secret), series, spec);
    }

    public Device withSeries(SeriesIds next) {
        return new Device(id, key, token, next, spec);
    }

    private static Spec describe(JsonNode given) {
        ObjectNode json = Defaults.fill(given, "device").remove(NOT_THE_APPS);
        if (json.path("name").asText().length() > Limits.DEVICE_NAME) {
            throw Refusal.illegal("the device's name is too long");
        }
        return Spec.of(json);
    }
}
