package io.pinrelay.session.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoublePredicate;

/** What a rule asks of a pin's new value. Testing it allocates nothing. */
public interface Condition {
    /** Holds for each value that differs from the one before, so it needs no re-arming. */
    Condition CHANGED = (number, bytes, length) -> true;

    /** The number is NaN if the value is none. */
    boolean holds(double number, byte[] bytes, int length);

    static Optional<Condition> read(JsonNode json) {
        double value = json.path("value").asDouble();
        double left = json.path("left").asDouble();
        double right = json.path("right").asDouble();
        byte[] text = json.path("value").asText("").getBytes(UTF_8);
        return Optional.ofNullable(
                switch (json.path("type").asText()) {
                    case "GT" -> onNumber(number -> number > value);
                    case "GTE" -> onNumber(number -> number >= value);
                    case "LT" -> onNumber(number -> number < value);
                    case "LTE" -> onNumber(number -> number <= value);
                    case "EQ" -> onNumber(number -> number == value);
                    case "NEQ" -> onNumber(number -> number != value);
                    case "BETWEEN" -> onNumber(number -> number > left && number < right);
                    case "NOT_BETWEEN" -> onNumber(number -> number < left || number > right);
                    case "STR_EQUAL" -> onText(text, true);
                    case "STR_NOT_EQUAL" -> onText(text, false);
                    case "CHANGED" -> CHANGED;
                    default -> null;
                });
    }

    private static Condition onNumber(DoublePredicate test) {
        return (number, bytes, length) -> !Double.isNaN(number) && test.test(number);
    }

    private static Condition onText(byte[] text, boolean equal) {
        return (number, bytes, length) -> Arrays.equals(text, 0, text.length, bytes, 0, length) == equal;
    }
}
