package io.pinrelay.core.account;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.util.RawValue;
import io.pinrelay.core.Decimal;
import io.pinrelay.core.model.Spec;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** A pin's value in JSON, and back. The value itself is text, with a zero between its fields. */
public final class Values {
    /** Keeps a number's digits, since a display shows {@code 21.50} as it was sent. */
    private static final ObjectMapper EXACT = Spec.forClients()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .configure(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES, false);

    private static final Pattern JSON_NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");

    private Values() {}

    /** Reads JSON that holds values, as a client sent it. */
    public static JsonNode parse(byte[] json) {
        try {
            return EXACT.readTree(json);
        } catch (IOException | NumberFormatException broken) {
            throw new Refusal(Status.ILLEGAL_BODY, "broken JSON");
        }
    }

    /** The value that a text, a number, a boolean or a list of those stands for. */
    public static String text(JsonNode json) {
        return json.isArray() ? json.valueStream().map(Values::field).collect(joining("\0")) : field(json);
    }

    public static String join(List<String> fields) {
        return fields.size() == 1 ? fields.getFirst() : String.join("\0", fields);
    }

    /** An empty value has none. */
    public static List<String> fields(String value) {
        return value.isEmpty() ? List.of() : List.of(value.split("\0", -1));
    }

    /** A number if the value is one, a list if it has several fields, and else text. */
    public static JsonNode typed(String value) {
        return value.indexOf(0) < 0
                ? typedField(value)
                : JsonNodeFactory.instance
                        .arrayNode()
                        .addAll(fields(value).stream().map(Values::typedField).toList());
    }

    private static String field(JsonNode json) {
        return switch (json.getNodeType()) {
            case STRING, NUMBER -> json.asText();
            case BOOLEAN -> json.asBoolean() ? "1" : "0";
            default ->
                throw new Refusal(Status.ILLEGAL_BODY, "a value is text, a number, a boolean or a list of those");
        };
    }

    /** What JSON would spell differently, such as {@code 007}, stays text. Firmware pads numbers with spaces. */
    private static JsonNode typedField(String field) {
        byte[] bytes = field.getBytes(UTF_8);
        String digits = field.trim();
        return !Double.isNaN(Decimal.parse(bytes, 0, bytes.length))
                        && JSON_NUMBER.matcher(digits).matches()
                ? JsonNodeFactory.instance.rawValueNode(new RawValue(digits))
                : JsonNodeFactory.instance.textNode(field);
    }
}
