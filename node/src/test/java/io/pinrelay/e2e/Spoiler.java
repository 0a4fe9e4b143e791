package io.pinrelay.e2e;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.pinrelay.e2e.client.Api;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Sends a good request again and again, each time with one of its values made bad. */
final class Spoiler {
    private static final List<String> PARAMETERS =
            List.of("", "\0", "-1", "2147483648", "999999999999999999", "1e999", "é😀'\"%/;\r\n", "x".repeat(1_500));

    /** As JSON. */
    private static final List<String> VALUES = List.of(
            "null",
            "\"\"",
            "\"a\\u0000\\ud800'%\\r\\n@x\"",
            "\"" + "x".repeat(3_000) + "\"",
            "-2147483649",
            "99999999999999999999999",
            "1e308",
            "[[null]]",
            "{\"\":{}}");

    private static final List<String> BODIES = List.of("", "{", "{}", "[]", "[".repeat(200), "1e999");

    private Spoiler() {}

    /** Gives the judge what was spoilt, and the answer. */
    static void spoil(ApiExample good, Api caller, BiConsumer<String, Api.Answer> judge) {
        for (String name : good.places().keySet()) {
            PARAMETERS.forEach(
                    bad -> judge.accept(name + "=" + bad, good.with(name, bad).send(caller)));
        }
        if (good.body() != null) {
            List<String> bodies = new ArrayList<>(BODIES);
            addSpoilt(good.body(), JsonPointer.empty(), bodies);
            bodies.forEach(bad -> judge.accept(bad, good.send(caller, Map.of(), bad)));
        }
    }

    private static void addSpoilt(JsonNode whole, JsonPointer place, List<String> bodies) {
        VALUES.forEach(bad -> bodies.add(place.matches() ? bad : replaced(whole, place, new RawValue(bad))));
        JsonNode part = whole.at(place);
        part.fieldNames().forEachRemaining(field -> addSpoilt(whole, place.appendProperty(field), bodies));
        if (part.isArray()) {
            for (int i = 0; i < Math.min(2, part.size()); i++) {
                addSpoilt(whole, place.appendIndex(i), bodies);
            }
        }
    }

    private static String replaced(JsonNode whole, JsonPointer place, RawValue bad) {
        JsonNode copy = whole.deepCopy();
        if (copy.at(place.head()) instanceof ArrayNode list) {
            list.setRawValue(place.last().getMatchingIndex(), bad);
        } else {
            ((ObjectNode) copy.at(place.head())).putRawValue(place.last().getMatchingProperty(), bad);
        }
        return copy.toString();
    }
}
