package io.pinrelay.session.rules;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.core.model.Property;
import io.pinrelay.core.model.Streams;
import io.pinrelay.protocol.Pin;
import java.util.Optional;

/** What a rule does. */
public sealed interface Action {
    record SetPin(Pin pin, String value) implements Action {}

    record SetProperty(Pin pin, String name, String value) implements Action {}

    /** An action that leaves as a job. {@code /pin/} in its texts becomes the value. */
    sealed interface Notice extends Action {}

    record Push(String message) implements Notice {}

    record Mail(String subject, String message) implements Notice {}

    record Tweet(String message) implements Notice {}

    /** Nothing for an action that is half made, as apps save them, or of a type that is unknown. */
    static Optional<Action> read(JsonNode json) {
        Pin pin = Streams.pin(json.path("pin"));
        String value = json.path("value").asText("");
        String message = json.path("message").asText("");
        return Optional.ofNullable(
                switch (json.path("type").asText()) {
                    case "SETPIN" -> pin == null || value.isEmpty() ? null : new SetPin(pin, value);
                    case "SET_PROP" ->
                        pin == null
                                ? null
                                : new SetProperty(
                                        pin,
                                        Property.named(json.path("property").asText()),
                                        value);
                    case "NOTIFY" -> message.isEmpty() ? null : new Push(message);
                    case "MAIL" -> new Mail(json.path("subject").asText(""), message);
                    case "TWIT" -> message.isEmpty() ? null : new Tweet(message);
                    default -> null;
                });
    }
}
