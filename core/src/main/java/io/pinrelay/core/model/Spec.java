package io.pinrelay.core.model;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.Limits;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * A JSON object as an app described it, fields unknown to us included. It is kept as text, which is immutable and a
 * tenth of the size of a tree.
 */
public record Spec(String json) {
    private static final ObjectMapper TRUSTED = new ObjectMapper();
    private static final ObjectMapper UNTRUSTED = forClients();

    /** A new mapper for JSON that anyone may have written. */
    public static ObjectMapper forClients() {
        return new ObjectMapper(JsonFactory.builder()
                        .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                        .streamReadConstraints(StreamReadConstraints.builder()
                                .maxNestingDepth(Limits.JSON_DEPTH)
                                .build())
                        .build())
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    }

    public static Spec of(JsonNode tree) {
        return new Spec(tree.toString());
    }

    /** Reads what a client sent. */
    public static ObjectNode parse(String text) {
        try {
            return object(UNTRUSTED.readTree(text));
        } catch (IOException e) {
            throw new Refusal(Status.ILLEGAL_BODY, "broken JSON");
        }
    }

    /** A fresh tree, which the caller may change. */
    public ObjectNode tree() {
        try {
            return (ObjectNode) TRUSTED.readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int size() {
        return json.length();
    }

    static ObjectNode object(JsonNode node) {
        if (node instanceof ObjectNode object) {
            return object;
        }
        throw new Refusal(Status.ILLEGAL_BODY, "not a JSON object");
    }

    /** The elements of a list that may be left out. */
    static JsonNode list(JsonNode owner, String field) {
        JsonNode list = owner.path(field);
        if (owner.hasNonNull(field) && !list.isArray()) {
            throw new Refusal(Status.ILLEGAL_BODY, field + " is not a list");
        }
        return list;
    }

    /** An object's id, which is 0 if it is left out. */
    static long id(JsonNode object, long max) {
        JsonNode id = object.path("id");
        if (object.hasNonNull("id") && !(id.isIntegralNumber() && id.canConvertToLong())) {
            throw new Refusal(Status.ILLEGAL_BODY, "an id is a whole number");
        }
        if (id.asLong() < 0 || id.asLong() > max) {
            throw Refusal.illegal("the id is out of range");
        }
        return id.asLong();
    }

    /** Brings an object into the form that apps expect: no empty fields, and the missing ones at their defaults. */
    static ObjectNode normalize(ObjectNode object, ObjectNode defaults) {
        object.removeIf(
                value -> value.isNull() || "".equals(value.textValue()) || (value.isArray() && value.isEmpty()));
        defaults.forEachEntry((name, standard) -> {
            JsonNode given = object.putIfAbsent(name, standard.deepCopy());
            if (given != null && given.isNumber() && standard.isDouble()) {
                object.put(name, given.asDouble());
            }
        });
        return object;
    }
}
