package io.pinrelay.e2e.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;

/** The JSON of eventor rules. */
public final class Rules {
    private Rules() {}

    /** An eventor for device 0. */
    public static ObjectNode eventor(String... rules) {
        return Dashboards.widget("EVENTOR", 90, "deviceId: 0, rules: [" + String.join(",", rules) + "]");
    }

    /** A rule on a virtual pin, with a condition such as {@code type: 'GT', value: 30}. */
    public static String when(int pin, String condition, String... actions) {
        return rule("triggerPin: {pinType: 'VIRTUAL', pin: %d}, condition: {%s}".formatted(pin, condition), actions);
    }

    public static String rule(String trigger, String... actions) {
        return "{isActive: true, %s, actions: [%s]}".formatted(trigger, String.join(",", actions));
    }

    public static String set(int virtualPin, String value) {
        return "{type: 'SETPIN', pin: {pinType: 'VIRTUAL', pin: %d}, value: '%s'}".formatted(virtualPin, value);
    }

    public static String push(String message) {
        return "{type: 'NOTIFY', message: '%s'}".formatted(message);
    }

    public static int secondOfUtcDay(Instant instant) {
        return LocalTime.ofInstant(instant, ZoneOffset.UTC).toSecondOfDay();
    }
}
