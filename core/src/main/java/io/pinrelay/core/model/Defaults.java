package io.pinrelay.core.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Fills in the fields that apps expect to get back even when they left them out. */
final class Defaults {
    private static final ObjectNode ALL = read();

    private Defaults() {}

    static ObjectNode fill(JsonNode object, String kind) {
        return Spec.normalize(Spec.object(object), Spec.object(ALL.path(kind)));
    }

    /** A widget of a type that is not listed stays as it was given. */
    static void fillWidget(ObjectNode widget) {
        String type = widget.path("type").asText();
        if (ALL.path("onePin").path(type) instanceof ObjectNode own) {
            widget.put("deviceId", widget.path("deviceId").asInt());
            Spec.normalize(fill(fill(widget, "widget"), "stream"), own);
        } else if (ALL.path("other").path(type) instanceof ObjectNode own) {
            Spec.normalize(fill(widget, "widget"), own);
            for (JsonNode stream : Spec.list(widget, "pins")) {
                fillStream(stream);
            }
            for (JsonNode line : Spec.list(widget, "dataStreams")) {
                fillStream(fill(line, "chartStream").path("pin"));
            }
        }
    }

    private static void fillStream(JsonNode stream) {
        if (stream.isObject()) {
            fill(stream, "stream");
        }
    }

    private static ObjectNode read() {
        try (InputStream in = requireNonNull(Defaults.class.getResourceAsStream("defaults.json"))) {
            return new Spec(new String(in.readAllBytes(), UTF_8)).tree();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
