package io.pinrelay.session.device;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.WidgetType;
import io.pinrelay.core.model.Zones;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Optional;

/** Tells devices the time, in the zone of their dashboard's clock widget. */
public final class WallClock {
    private static final ZoneId UTC = ZoneId.of("UTC");

    private WallClock() {}

    /** Older firmware wants local time written as an epoch, and gets it only if there is a clock widget. */
    public static Optional<Long> localSeconds(Dashboard dashboard, long now) {
        Instant instant = Instant.ofEpochMilli(now);
        return zone(dashboard)
                .map(zone -> instant.getEpochSecond()
                        + zone.getRules().getOffset(instant).getTotalSeconds());
    }

    static Optional<String> rtc(Dashboard dashboard, long now) {
        return localSeconds(dashboard, now).map(seconds -> "rtc\0" + seconds);
    }

    static Optional<String> utc(String what, Dashboard dashboard, long now) {
        Instant instant = Instant.ofEpochMilli(now);
        ZoneId zone = zone(dashboard).orElse(UTC);
        ZoneRules rules = zone.getRules();
        String answer = switch (what) {
            case "time" -> Long.toString(now);
            case "iso" -> iso(instant, zone);
            case "tz" ->
                minutes(rules.getOffset(instant)) + "\0"
                        + rules.getDaylightSavings(instant).toMinutes();
            case "tz_name" -> zone.getId();
            case "tz_rule" -> PosixZone.of(rules, instant);
            case "dst_next" -> nextTwoChanges(rules, instant);
            default -> null;
        };
        return Optional.ofNullable(answer).map(text -> "utc\0" + what + "\0" + text);
    }

    /** All at once, for MQTT. Here {@code tz_offset} is that of standard time, to which {@code dst_offset} adds. */
    public static String json(Dashboard dashboard, long now) {
        Instant instant = Instant.ofEpochMilli(now);
        ZoneId zone = zone(dashboard).orElse(UTC);
        ZoneRules rules = zone.getRules();
        return JsonNodeFactory.instance
                .objectNode()
                .put("time", now)
                .put("iso8601", iso(instant, zone))
                .put("tz_name", zone.getId())
                .put("tz_rule", PosixZone.of(rules, instant))
                .put("tz_offset", minutes(rules.getStandardOffset(instant)))
                .put("dst_offset", rules.getDaylightSavings(instant).toMinutes())
                .toString();
    }

    private static String iso(Instant instant, ZoneId zone) {
        return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                instant.truncatedTo(ChronoUnit.SECONDS).atZone(zone));
    }

    private static String nextTwoChanges(ZoneRules rules, Instant now) {
        ZoneOffsetTransition first = rules.nextTransition(now);
        ZoneOffsetTransition second = first == null ? null : rules.nextTransition(first.getInstant());
        return first == null || second == null
                ? String.join("\0", "0", "0", "0", "0")
                : change(first) + "\0" + change(second);
    }

    private static String change(ZoneOffsetTransition change) {
        return change.toEpochSecond() + "\0" + minutes(change.getOffsetAfter());
    }

    private static int minutes(ZoneOffset offset) {
        return offset.getTotalSeconds() / 60;
    }

    private static Optional<ZoneId> zone(Dashboard dashboard) {
        return dashboard
                .widgets(WidgetType.RTC)
                .findFirst()
                .map(widget -> Zones.named(widget.spec().tree().path("tzName").asText())
                        .orElse(UTC));
    }
}
