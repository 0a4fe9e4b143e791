package io.pinrelay.fuzz;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Spoils a good sample in a few places. Made from nothing, hardly any input would get past the first check. */
public final class Mutations {
    public static final Path LEGACY_ACCOUNT = Path.of("src/test/resources/legacy/alice@example.com.Blynk.user");

    private static final int MOST = 12;
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private Mutations() {}

    public static JsonNode legacyProfile() {
        try {
            return Json.parse(Files.readString(LEGACY_ACCOUNT)).get("profile");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static byte[] of(byte[] sample, FuzzedDataProvider data) {
        byte[] copy =
                data.consumeBoolean() ? sample.clone() : Arrays.copyOf(sample, data.consumeInt(1, sample.length + 8));
        for (int i = 0; i < MOST && data.remainingBytes() > 0; i++) {
            copy[data.consumeInt(0, copy.length - 1)] = data.consumeByte();
        }
        return copy;
    }

    public static <T extends JsonNode> T of(T sample, FuzzedDataProvider data) {
        T copy = sample.deepCopy();
        List<JsonNode> all = new ArrayList<>();
        collect(copy, all);
        List<JsonNode> containers =
                all.stream().filter(JsonNode::isContainerNode).toList();
        for (int i = 0; i < MOST && data.remainingBytes() > 0; i++) {
            JsonNode value = value(all, data);
            switch (data.pickValue(containers)) {
                case ArrayNode list -> list.insert(data.consumeInt(0, list.size()), value);
                case ObjectNode object -> object.set(field(object, data), value);
                default -> throw new AssertionError();
            }
        }
        return copy;
    }

    private static String field(ObjectNode object, FuzzedDataProvider data) {
        List<String> names =
                object.propertyStream().map(field -> field.getKey()).toList();
        return names.isEmpty() || data.consumeInt(0, 7) == 0 ? data.consumeString(24) : data.pickValue(names);
    }

    private static JsonNode value(List<JsonNode> known, FuzzedDataProvider data) {
        return switch (data.consumeInt(0, 9)) {
            case 0 -> NODES.nullNode();
            case 1 -> NODES.booleanNode(data.consumeBoolean());
            case 2 -> NODES.numberNode(data.consumeInt(-2, 300));
            case 3 -> NODES.numberNode(data.consumeInt());
            case 4 -> NODES.numberNode(data.consumeLong());
            case 5 -> NODES.numberNode(data.consumeRegularDouble());
            case 6 -> NODES.textNode(data.consumeString(40));
            case 7 -> data.consumeBoolean() ? NODES.arrayNode() : NODES.objectNode();
            default -> data.pickValue(known).deepCopy();
        };
    }

    private static void collect(JsonNode node, List<JsonNode> all) {
        all.add(node);
        node.forEach(child -> collect(child, all));
    }
}
