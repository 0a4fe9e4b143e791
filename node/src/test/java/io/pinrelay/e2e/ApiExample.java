package io.pinrelay.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Api;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * A request for one operation of the served document, at first made of the document's examples.
 *
 * @param places where each parameter goes
 * @param values those that are sent
 * @param body null if the operation takes none
 */
record ApiExample(
        JsonNode operation,
        String method,
        String path,
        Map<String, String> places,
        Map<String, String> values,
        JsonNode body) {

    static List<ApiExample> allOf(JsonNode document) {
        List<ApiExample> all = new ArrayList<>();
        document.get("paths")
                .forEachEntry((path, item) -> item.forEachEntry((method, operation) -> {
                    if (operation.has("operationId")) {
                        all.add(of(document, (item.has("servers") ? "/" : "") + path, item, method));
                    }
                }));
        return all;
    }

    /** What a node of the document stands for, if it is a reference. */
    static JsonNode follow(JsonNode document, JsonNode node) {
        return node.has("$ref") ? document.requiredAt(node.get("$ref").asText().substring(1)) : node;
    }

    String id() {
        return operation.get("operationId").asText();
    }

    String access() {
        return operation.get("x-access").asText();
    }

    ApiExample with(String parameter, Object value) {
        Map<String, String> changed = new HashMap<>(values);
        changed.put(parameter, value.toString());
        return new ApiExample(operation, method, path, places, changed, body);
    }

    ApiExample withField(String name, String value) {
        return withBody(body.<ObjectNode>deepCopy().put(name, value));
    }

    ApiExample withBody(JsonNode other) {
        return new ApiExample(operation, method, path, places, values, other);
    }

    Api.Answer send(Api caller) {
        return send(caller, Map.of(), body == null ? null : body.toString());
    }

    Api.Answer send(Api caller, Map<String, String> moreHeaders, String text) {
        String target = path;
        var query = new StringJoiner("&", "?", "").setEmptyValue("");
        Map<String, String> headers =
                new HashMap<>(text == null ? Map.of() : Map.of("Content-Type", "application/json"));
        for (var given : values.entrySet()) {
            String encoded = URLEncoder.encode(given.getValue(), UTF_8).replace("+", "%20");
            switch (places.get(given.getKey())) {
                case "path" -> target = target.replace("{" + given.getKey() + "}", encoded);
                case "query" -> query.add(given.getKey() + "=" + encoded);
                default -> headers.put(given.getKey(), given.getValue().replaceAll("[^ -~]", "?"));
            }
        }
        headers.putAll(moreHeaders);
        return caller.send(method, target + query, headers, text);
    }

    private static ApiExample of(JsonNode document, String path, JsonNode item, String method) {
        JsonNode operation = item.get(method);
        Map<String, String> places = new HashMap<>();
        Map<String, String> values = new HashMap<>();
        Stream.of(item, operation)
                .flatMap(owner -> owner.path("parameters").valueStream())
                .map(parameter -> follow(document, parameter))
                .forEach(parameter -> {
                    String name = parameter.get("name").asText();
                    places.put(name, parameter.get("in").asText());
                    if (parameter.has("example") || parameter.path("required").asBoolean()) {
                        values.put(name, parameter.required("example").asText());
                    }
                });
        JsonNode body = operation.has("requestBody")
                ? follow(document, operation.get("requestBody")).requiredAt("/content/application~1json/example")
                : null;
        return new ApiExample(operation, method.toUpperCase(Locale.ROOT), path, places, values, body);
    }
}
