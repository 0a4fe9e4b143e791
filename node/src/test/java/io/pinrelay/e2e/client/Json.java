package io.pinrelay.e2e.client;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** Strict JSON from the node, and a relaxed form that tests can write without escapes. */
public final class Json {
    private static final JsonMapper STRICT = new JsonMapper();
    private static final JsonMapper RELAXED = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
            .build();

    private Json() {}

    public static JsonNode parse(String text) {
        return read(STRICT, text);
    }

    /** The object with these fields, as in {@code id: 1, name: 'Pump'}. It prints as strict JSON. */
    public static ObjectNode object(String fields) {
        return (ObjectNode) read(RELAXED, "{" + fields + "}");
    }

    private static JsonNode read(JsonMapper mapper, String text) {
        try {
            return mapper.readTree(text);
        } catch (JsonProcessingException e) {
            throw new AssertionError("Not JSON: " + text, e);
        }
    }
}
