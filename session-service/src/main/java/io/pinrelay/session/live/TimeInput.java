package io.pinrelay.session.live;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;

/** A time input shows its own fields, not its value, so they follow the value: {@code start·stop·zone·days·offset}. */
final class TimeInput {
    private static final int UNSET = -1;
    private static final int SUNSET = -2;
    private static final int SUNRISE = -3;

    private TimeInput() {}

    static void write(String value, ObjectNode widget) {
        String[] fields = value.split("\0", -1);
        if (fields.length < 3) {
            return;
        }
        widget.put("startAt", time(fields[0])).put("stopAt", time(fields[1])).put("tzName", fields[2]);
        widget.remove("days");
        if (fields.length > 3 && !fields[3].isEmpty()) {
            List.of(fields[3].split(",", -1))
                    .forEach(day -> widget.withArrayProperty("days").add(number(day)));
        }
    }

    private static int time(String field) {
        return switch (field) {
            case "ss" -> SUNSET;
            case "sr" -> SUNRISE;
            default -> number(field);
        };
    }

    private static int number(String field) {
        return TextNode.valueOf(field).asInt(UNSET);
    }
}
