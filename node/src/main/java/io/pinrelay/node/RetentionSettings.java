package io.pinrelay.node;

import io.pinrelay.core.history.Retention;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads how long history is kept. */
final class RetentionSettings {
    /** The unit is required: a bare 60 for KEEP_MINUTES could be meant as minutes. */
    private static final Pattern AGE = Pattern.compile("(?i)0*([1-9]\\d{0,4}) *([dy])");

    private RetentionSettings() {}

    static Retention of(SettingValues values) {
        return new Retention(
                keep(values, Setting.KEEP_MINUTES), keep(values, Setting.KEEP_HOURS), keep(values, Setting.KEEP_DAYS));
    }

    private static @Nullable Duration keep(SettingValues values, Setting setting) {
        return values.get(setting, RetentionSettings::age).orElse(null);
    }

    private static Optional<Duration> age(String text) {
        if (text.equalsIgnoreCase("forever")) {
            return Optional.empty();
        }
        Matcher age = AGE.matcher(text);
        Settings.require(age.matches(), "days (30d), years (2y) or forever", text);
        long number = Long.parseLong(age.group(1));
        // Leap days are rounded up, so the same date that many years ago is still there.
        return Optional.of(
                Duration.ofDays(age.group(2).equalsIgnoreCase("d") ? number : 365 * number + (number + 3) / 4));
    }
}
