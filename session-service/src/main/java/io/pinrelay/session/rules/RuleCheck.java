package io.pinrelay.session.rules;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.core.Limits;
import io.pinrelay.core.Texts;
import io.pinrelay.core.model.Property;
import io.pinrelay.core.model.Streams;
import io.pinrelay.core.model.Wiring;
import io.pinrelay.core.model.Zones;
import io.pinrelay.protocol.Pin;
import io.pinrelay.protocol.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Says why a rule of a {@link RuleList} would not do what it seems to. {@link RuleReader} passes over such rules in
 * silence, since phone apps save them half made.
 */
final class RuleCheck {
    private static final String A_PIN = "a pinType of VIRTUAL, DIGITAL or ANALOG and a pin from 0 to 255";
    private static final Pattern URL = Pattern.compile("(?is)https?://[^\\s/?#]+([/?#].*)?");

    private RuleCheck() {}

    static Optional<String> problemOf(JsonNode rule, Wiring wiring) {
        try {
            check(rule, wiring);
            return Optional.empty();
        } catch (Refusal problem) {
            return Optional.ofNullable(problem.getMessage());
        }
    }

    private static void check(JsonNode rule, Wiring wiring) {
        String type = rule.path("type").asText();
        if (type.equals("NOTIFICATION")) {
            return;
        }
        int target = rule.path("deviceId").asInt();
        require(!wiring.receivers(target).isEmpty(), "deviceId " + target + " stands for no device of the dashboard");
        switch (type) {
            case "TIMER" -> timer(rule);
            case "WEBHOOK" -> webhook(rule);
            default -> actions(rule, trigger(rule));
        }
    }

    private static void timer(JsonNode timer) {
        require(Streams.pin(timer) != null, "a timer needs " + A_PIN);
        List<String> halves = Stream.of("start", "stop")
                .filter(half -> timer.path(half + "Time").asInt(-1) != -1)
                .toList();
        require(!halves.isEmpty(), "a timer needs a startTime or a stopTime");
        for (String half : halves) {
            int second = timer.path(half + "Time").asInt();
            require(
                    second >= 0 && second < Duration.ofDays(1).toSeconds(),
                    half + "Time is a second of the UTC day, from 0 to 86399");
            require(!timer.path(half + "Value").asText("").isEmpty(), half + "Time needs a " + half + "Value");
        }
    }

    private static void webhook(JsonNode webhook) {
        require(Streams.pin(webhook) != null, "a webhook needs " + A_PIN);
        require(
                URL.matcher(webhook.path("url").asText("").strip()).matches(),
                "a webhook needs a url of the form http[s]://host/path");
        boolean typed = webhook.path("headers")
                .valueStream()
                .anyMatch(header -> header.path("name").asText().strip().equalsIgnoreCase("Content-Type"));
        require(typed || webhook.path("body").asText("").isEmpty(), "a body is sent only with a Content-Type header");
    }

    private static Trigger trigger(JsonNode rule) {
        // Apps leave a blank pin in their time rules.
        boolean onPin = Streams.pin(rule.path("triggerPin")) != null;
        long others = Stream.of("triggerTime", "triggerOffline", "triggerEvent")
                .filter(rule::hasNonNull)
                .count();
        require(onPin || others > 0 || !rule.hasNonNull("triggerPin"), "triggerPin needs " + A_PIN);
        require(
                others == (onPin ? 0 : 1),
                "a rule needs exactly one of triggerPin, triggerTime, triggerOffline and triggerEvent");
        Trigger trigger = RuleReader.trigger(rule)
                .orElseThrow(() -> Refusal.illegal(
                        onPin
                                ? "triggerPin needs a condition with a type such as GT, BETWEEN or CHANGED"
                                : "triggerTime needs a localTime such as 06:30, or a time from 0 to 86399"));
        if (trigger instanceof Trigger.Value) {
            condition(rule.path("condition"));
        } else if (trigger instanceof Schedule) {
            calendar(rule.path("triggerTime"));
        } else if (trigger instanceof Trigger.LogEvent event) {
            require(
                    Texts.fits(event.code(), Limits.EVENT_CODE),
                    "an event's code has at most " + Limits.EVENT_CODE + " characters");
        }
        return trigger;
    }

    private static void condition(JsonNode condition) {
        String type = condition.path("type").asText();
        switch (type) {
            case "CHANGED" -> {}
            case "STR_EQUAL", "STR_NOT_EQUAL" -> require(condition.hasNonNull("value"), type + " needs a value");
            case "BETWEEN", "NOT_BETWEEN" ->
                require(
                        number(condition, "left") < number(condition, "right"),
                        type + " needs the numbers left and right, with left the smaller");
            default -> require(Double.isFinite(number(condition, "value")), type + " needs a number as its value");
        }
    }

    private static void calendar(JsonNode time) {
        JsonNode days = time.path("days");
        require(
                !time.hasNonNull("days")
                        || (!days.isEmpty()
                                && days.valueStream().allMatch(day -> day.asInt() >= 1 && day.asInt() <= 7)),
                "days lists at least one day, from 1 for Monday to 7 for Sunday");
        require(
                !time.hasNonNull("tzName")
                        || Zones.named(time.path("tzName").asText()).isPresent(),
                "tzName is a time zone such as Europe/Berlin");
    }

    private static void actions(JsonNode rule, Trigger trigger) {
        JsonNode actions = rule.path("actions");
        // Without actions, an event's rule silences its code.
        require(!actions.isEmpty() || trigger instanceof Trigger.LogEvent, "a rule needs an action");
        for (int i = 0; i < actions.size(); i++) {
            try {
                Action action = action(actions.path(i));
                require(
                        RuleReader.runs(action, rule, trigger),
                        "only SETPIN and NOTIFY run at a triggerTime that has no localTime");
            } catch (Refusal problem) {
                throw Refusal.illegal("action " + (i + 1) + ": " + problem.getMessage());
            }
        }
    }

    private static Action action(JsonNode json) {
        String type = json.path("type").asText();
        Action action = Action.read(json)
                .orElseThrow(() -> Refusal.illegal(
                        switch (type) {
                            case "SETPIN", "SET_PROP" -> type + " needs a value, and a pin with " + A_PIN;
                            case "NOTIFY", "TWIT" -> type + " needs a message";
                            default -> "its type is SETPIN, SET_PROP, NOTIFY, MAIL or TWIT";
                        }));
        if (action instanceof Action.SetProperty set) {
            require(set.pin().type() == Pin.Type.VIRTUAL, "only virtual pins have properties");
            Property.parse(set.name(), set.value());
        }
        return action;
    }

    private static double number(JsonNode condition, String field) {
        return condition.path(field).asDouble(Double.NaN);
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw Refusal.illegal(otherwise);
        }
    }
}
