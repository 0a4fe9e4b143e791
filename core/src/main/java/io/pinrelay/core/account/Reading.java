package io.pinrelay.core.account;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import java.time.Duration;
import java.util.List;

/** A value that a pin had at an epoch millisecond. */
public record Reading(long time, String value) {
    /** The most that may be sent at once. */
    public static final int MAX_BATCH = 10_000;

    public static final Duration MAX_AGE = Duration.ofDays(31);

    /** Reads {@code [[time, value], …]}. */
    public static List<Reading> listOf(JsonNode pairs) {
        if (!pairs.isArray() || !pairs.valueStream().allMatch(pair -> pair.isArray() && pair.size() == 2)) {
            throw new Refusal(Status.ILLEGAL_BODY, "readings are a list of [time, value]");
        }
        return pairs.valueStream().map(pair -> of(pair.get(0), pair.get(1))).toList();
    }

    public static Reading of(JsonNode time, JsonNode value) {
        if (!time.canConvertToLong()) {
            throw new Refusal(Status.ILLEGAL_BODY, "a reading's time is a number of milliseconds since 1970");
        }
        return new Reading(time.asLong(), Values.text(value));
    }
}
