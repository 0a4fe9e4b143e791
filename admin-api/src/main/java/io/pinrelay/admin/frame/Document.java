package io.pinrelay.admin.frame;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;

/** The OpenAPI document, merged from its parts. {@code base.yaml} says what a part may hold. */
public final class Document {
    private static final Set<String> METHODS = Set.of("get", "put", "post", "patch", "delete");

    /** An operation and its path, as the document has them but with every reference replaced by what it names. */
    record Entry(String path, String method, JsonNode operation, List<JsonNode> parameters) {}

    private final ObjectNode tree = read("base.yaml");
    private final List<Entry> entries = new ArrayList<>();

    /** Blocks. A part may be named more than once. */
    public Document(List<String> parts) {
        parts.stream().distinct().forEach(part -> merge(tree, read(part), part + "#"));
        tree.path("paths").forEachEntry(this::addPath);
    }

    public String json() {
        return tree.toString();
    }

    List<Entry> entries() {
        return entries;
    }

    private void addPath(String path, JsonNode item) {
        String server = (item.has("servers") ? item : tree).at("/servers/0/url").asText();
        item.forEachEntry((method, operation) -> {
            if (METHODS.contains(method)) {
                complete((ObjectNode) operation);
                List<JsonNode> parameters = new ArrayList<>();
                resolved(item.path("parameters")).forEach(parameters::add);
                resolved(operation.path("parameters")).forEach(parameters::add);
                entries.add(new Entry(server.replaceAll("/$", "") + path, method, resolved(operation), parameters));
            }
        });
    }

    /** Writes out for readers and their tools what is the same in every operation. */
    private static void complete(ObjectNode operation) {
        ArrayNode security = operation.putArray("security");
        Access access = Access.of(operation);
        if (access != Access.ANYONE) {
            ArrayNode roles = security.addObject().putArray("bearer");
            if (access == Access.ADMIN) {
                roles.add("admin");
            }
        }
        operation.withObjectProperty("responses").putObject("default").put("$ref", "#/components/responses/Error");
    }

    private JsonNode resolved(JsonNode node) {
        if (node.isArray()) {
            return tree.arrayNode()
                    .addAll(node.valueStream().map(this::resolved).toList());
        } else if (!node.isObject()) {
            return node;
        }
        ObjectNode copy = tree.objectNode();
        node.forEachEntry((name, value) -> {
            if (name.equals("$ref")) {
                ((ObjectNode) resolved(tree.requiredAt(value.asText().substring(1)))).forEachEntry(copy::putIfAbsent);
            } else {
                copy.set(name, resolved(value));
            }
        });
        return copy;
    }

    /** Parts may share a path, but not one of its operations, nor the name of a component. */
    private static void merge(ObjectNode whole, JsonNode part, String place) {
        part.forEachEntry((name, value) -> {
            JsonNode known = whole.putIfAbsent(name, value);
            if (known instanceof ArrayNode tags && place.endsWith("#")) {
                tags.addAll((ArrayNode) value);
            } else if (known instanceof ObjectNode section && place.matches(".*#(/paths|/components)?")) {
                merge(section, value, place + "/" + name);
            } else if (known != null && !known.equals(value)) {
                throw new IllegalStateException(place + "/" + name + " is in another part too");
            }
        });
    }

    private static ObjectNode read(String part) {
        LoaderOptions options = new LoaderOptions();
        options.setAllowDuplicateKeys(false);
        String yaml = Resources.read("io/pinrelay/admin/openapi/" + part).toString();
        return Json.MAPPER.valueToTree(new Yaml(new SafeConstructor(options)).load(yaml));
    }
}
