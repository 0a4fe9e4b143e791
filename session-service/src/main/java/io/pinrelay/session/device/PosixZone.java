package io.pinrelay.session.device;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransitionRule;
import java.time.zone.ZoneRules;
import java.util.Comparator;
import java.util.List;

/** Writes a time zone as the C library's {@code TZ} variable has it, so that a device can follow summer time alone. */
final class PosixZone {
    private static final int DAY = 24 * 3600;

    private PosixZone() {}

    static String of(ZoneRules rules, Instant now) {
        if (rules.getTransitionRules().size() != 2) {
            return "STD" + westOf(rules.getOffset(now));
        }
        List<ZoneOffsetTransitionRule> changes = rules.getTransitionRules().stream()
                .sorted(Comparator.comparingInt(rule -> rule.getOffsetBefore().getTotalSeconds()))
                .toList();
        ZoneOffsetTransitionRule toSummer = changes.get(0);
        return "STD" + westOf(toSummer.getOffsetBefore()) + "DST" + westOf(toSummer.getOffsetAfter()) + ","
                + when(toSummer) + "," + when(changes.get(1));
    }

    /** {@code Mmonth.week.weekday/time}, where week 5 is the last, and the time may run past midnight. */
    private static String when(ZoneOffsetTransitionRule rule) {
        int firstDay = rule.getDayOfMonthIndicator();
        boolean lastWeek = firstDay < 0 || firstDay == rule.getMonth().maxLength() - 6;
        // "The first Friday from the 23rd" is a day after "the first Thursday from the 22nd", which starts week 4.
        int daysLater = lastWeek ? 0 : (firstDay - 1) % 7;
        DayOfWeek weekday = rule.getDayOfWeek().minus(daysLater);
        LocalDateTime stated = LocalDateTime.of(2000, 1, 1, 0, 0).with(rule.getLocalTime());
        LocalDateTime wall =
                rule.getTimeDefinition().createDateTime(stated, rule.getStandardOffset(), rule.getOffsetBefore());
        long seconds = wall.toEpochSecond(ZoneOffset.UTC)
                - stated.toLocalDate().atStartOfDay().toEpochSecond(ZoneOffset.UTC)
                + (long) DAY * (daysLater + (rule.isMidnightEndOfDay() ? 1 : 0));
        return "M" + rule.getMonth().getValue() + "." + (lastWeek ? 5 : (firstDay - 1) / 7 + 1) + "."
                + weekday.getValue() % 7 + "/" + clock(seconds);
    }

    private static String westOf(ZoneOffset offset) {
        return clock(-offset.getTotalSeconds());
    }

    private static String clock(long seconds) {
        long minutes = Math.abs(seconds) / 60;
        String rest = minutes % 60 == 0 ? "" : ":" + minutes % 60 / 10 + minutes % 10;
        return (seconds < 0 ? "-" : "") + minutes / 60 + rest;
    }
}
