package io.pinrelay.admin.frame;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.pinrelay.protocol.Refusal;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.regex.Pattern;

/** A value in a request's path, query or headers. */
final class Parameter {
    /** Postgres cannot store a zero, and a schema's pattern lets a line break pass before its {@code $}. */
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}&&[^\\t]]");

    final String name;
    final String place;
    private final boolean required;
    private final String type;
    private final JsonNode standard;
    private final Schema schema;

    Parameter(JsonNode stated) {
        name = stated.required("name").asText();
        place = stated.required("in").asText();
        required = stated.path("required").asBoolean();
        type = stated.requiredAt("/schema/type").asText();
        standard = stated.at("/schema/default");
        schema = new Schema(name, stated.required("schema"));
    }

    /** A missing node if it is left out and has no default. */
    JsonNode of(RoutingContext request) {
        List<String> given = switch (place) {
            case "path" -> List.of(request.pathParam(name));
            case "header" -> request.request().headers().getAll(name);
            default -> request.queryParam(name);
        };
        if (given.size() > 1) {
            throw Refusal.illegal(name + " is given more than once");
        } else if (given.isEmpty() && required) {
            throw Refusal.illegal(name + " is missing from the " + place);
        }
        return given.isEmpty() ? standard : schema.check(parse(given.getFirst()));
    }

    private JsonNode parse(String text) {
        if (CONTROL.matcher(text).find()) {
            throw Refusal.illegal(name + " has a control character in it");
        }
        return switch (type) {
            case "integer" -> {
                require(text.matches("-?\\d{1,18}"), "a whole number of up to 18 digits");
                yield LongNode.valueOf(Long.parseLong(text));
            }
            case "number" -> {
                require(text.matches("-?\\d{1,18}(\\.\\d{1,18})?"), "a decimal number");
                yield DoubleNode.valueOf(Double.parseDouble(text));
            }
            case "boolean" -> {
                require(text.matches("true|false"), "true or false");
                yield BooleanNode.valueOf(Boolean.parseBoolean(text));
            }
            default -> TextNode.valueOf(text);
        };
    }

    private void require(boolean met, String expected) {
        if (!met) {
            throw Refusal.illegal(name + " must be " + expected);
        }
    }
}
