package io.pinrelay.core.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.Limits;
import io.pinrelay.protocol.Refusal;
import java.util.List;

/** A group of devices that one widget writes to. All but the key and the spec is read out of the spec. */
public record Tag(int id, long key, String name, List<Integer> deviceIds, Spec spec) implements Target {
    public static Tag of(long key, JsonNode json) {
        return new Tag(json.path("id").asInt(), key, json.path("name").asText(), deviceIds(json), Spec.of(json));
    }

    static Tag parse(long key, JsonNode given) {
        ObjectNode json = Defaults.fill(given, "tag");
        idOf(json);
        if (json.path("name").asText().length() > Limits.TAG_NAME) {
            throw Refusal.illegal("the tag's name is too long");
        }
        if (Spec.list(json, "deviceIds").size() > Limits.TAG_DEVICES) {
            throw Refusal.illegal("the tag has too many devices");
        }
        return of(key, json);
    }

    public static int idOf(JsonNode given) {
        long id = Spec.id(given, FIRST_SELECTOR_ID - 1);
        if (id < FIRST_TAG_ID) {
            throw Refusal.illegal("tag ids start at 100000");
        }
        return (int) id;
    }

    static List<Integer> deviceIds(JsonNode json) {
        return json.path("deviceIds")
                .valueStream()
                .map(JsonNode::asInt)
                .distinct()
                .toList();
    }

    Tag without(int deviceId) {
        ObjectNode json = spec.tree();
        if (deviceIds.contains(deviceId)) {
            json.withArrayProperty("deviceIds").removeIf(member -> member.asInt() == deviceId);
        }
        return of(key, Defaults.fill(json, "tag"));
    }
}
