package io.pinrelay.session.rules;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.core.model.Zones;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A time of day, on some days of the week.
 *
 * @param clockZone the zone in which the time is read
 * @param calendarZone the zone in which the days are judged
 */
public record Schedule(LocalTime time, ZoneId clockZone, Set<DayOfWeek> days, ZoneId calendarZone) implements Trigger {
    static final Set<DayOfWeek> DAILY = Set.of(DayOfWeek.values());

    /** Reads a rule's {@code triggerTime}. A {@code localTime} needs a zone; the apps' {@code time} does without. */
    static Optional<Schedule> read(JsonNode json) {
        Set<DayOfWeek> days = json.hasNonNull("days") ? days(json.path("days")) : DAILY;
        Optional<ZoneId> zone = Zones.named(json.path("tzName").asText());
        if (!json.has("localTime")) {
            return atUtcSecond(json.path("time").asInt(-1), days, zone.orElse(ZoneOffset.UTC));
        }
        ZoneId local = zone.orElseThrow(
                () -> new Refusal(Status.ILLEGAL_BODY, "a local time needs a tzName such as Europe/Berlin"));
        try {
            return Optional.of(new Schedule(
                    LocalTime.parse(json.path("localTime").asText()).withNano(0), local, days, local));
        } catch (DateTimeException e) {
            throw new Refusal(Status.ILLEGAL_BODY, "a local time is written as 06:30 or 06:30:15");
        }
    }

    /** As phone apps give times. Nothing if the second is unset. */
    static Optional<Schedule> atUtcSecond(int second, Set<DayOfWeek> days, ZoneId calendarZone) {
        return second < 0 || second >= Duration.ofDays(1).toSeconds()
                ? Optional.empty()
                : Optional.of(new Schedule(LocalTime.ofSecondOfDay(second), ZoneOffset.UTC, days, calendarZone));
    }

    /**
     * The first firing after this epoch millisecond, or {@link Long#MAX_VALUE} if there is none. Each date has one
     * instant: a time that the clocks skip comes as they jump, and one that they repeat is the first.
     */
    public long after(long millis) {
        LocalDate today = LocalDate.ofInstant(Instant.ofEpochMilli(millis), clockZone);
        for (int ahead = -1; ahead <= 14; ahead++) {
            LocalDate date = today.plusDays(ahead);
            Instant firing = instantOf(date.atTime(time));
            LocalDate day = calendarZone.equals(clockZone) ? date : LocalDate.ofInstant(firing, calendarZone);
            if (firing.toEpochMilli() > millis && days.contains(day.getDayOfWeek())) {
                return firing.toEpochMilli();
            }
        }
        return Long.MAX_VALUE;
    }

    /** Shifting a skipped time by the jump would let "on at 02:30" overtake "off at 03:00". */
    private Instant instantOf(LocalDateTime local) {
        ZoneOffsetTransition change = clockZone.getRules().getTransition(local);
        return change != null && change.isGap()
                ? change.getInstant()
                : local.atZone(clockZone).toInstant();
    }

    private static Set<DayOfWeek> days(JsonNode numbers) {
        return DAILY.stream()
                .filter(day -> numbers.valueStream().anyMatch(number -> number.asInt() == day.getValue()))
                .collect(Collectors.toSet());
    }
}
