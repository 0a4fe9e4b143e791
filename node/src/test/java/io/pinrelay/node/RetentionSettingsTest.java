package io.pinrelay.node;

import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.core.history.Retention;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RetentionSettingsTest {
    @Test
    void defaults() {
        assertThat(Settings.of(Map.of()).retention()).isEqualTo(new Retention(ofDays(30), ofDays(731), null));
    }

    @Test
    void eachStepHasItsOwn() {
        Map<String, String> given =
                Map.of("PINRELAY_KEEP_MINUTES", "Forever", "PINRELAY_KEEP_HOURS", " 90 D", "PINRELAY_KEEP_DAYS", "8y");

        assertThat(Settings.of(given).retention()).isEqualTo(new Retention(null, ofDays(90), ofDays(2922)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"30", "0", "0d", "-1d", "1.5y", "12h", "6m", "never", "99999999999999999999d"})
    void whatIsUnclearStopsTheStart(String text) {
        assertThatThrownBy(() -> Settings.of(Map.of("PINRELAY_KEEP_HOURS", text)))
                .hasMessage("PINRELAY_KEEP_HOURS: expected days (30d), years (2y) or forever, not \"%s\"", text);
    }
}
