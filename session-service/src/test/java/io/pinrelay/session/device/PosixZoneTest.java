package io.pinrelay.session.device;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PosixZoneTest {
    private static final Instant NOW = Instant.parse("2030-01-15T00:00:00Z");

    @Test
    void aZoneWithoutSummerTimeIsJustItsOffset() {
        assertThat(PosixZone.of(ZoneId.of("Asia/Kolkata").getRules(), NOW)).isEqualTo("STD-5:30");
    }

    /** Devices hand the rule to their C library, so this one is asked too, a second before and at each change. */
    @ParameterizedTest
    @EnabledOnOs(OS.LINUX)
    @ValueSource(
            strings = {
                "Europe/Berlin",
                "Europe/Dublin",
                "America/New_York",
                "America/St_Johns",
                "America/Santiago",
                "America/Nuuk",
                "Australia/Sydney",
                "Australia/Lord_Howe",
                "Asia/Jerusalem",
                "Africa/Cairo",
                "Pacific/Chatham"
            })
    void theCLibraryReadsTheRuleAsTheZoneIsMeant(String name) throws Exception {
        ZoneId zone = ZoneId.of(name);
        ZoneRules rules = zone.getRules();
        List<Instant> instants = Stream.iterate(
                        rules.nextTransition(NOW), last -> rules.nextTransition(last.getInstant()))
                .limit(16)
                .map(ZoneOffsetTransition::getInstant)
                .flatMap(change -> Stream.of(change.minusSeconds(1), change))
                .toList();

        ProcessBuilder date = new ProcessBuilder("date", "-f", "-", "+%z");
        date.environment().put("TZ", PosixZone.of(rules, NOW));
        Process process = date.start();
        try (var in = process.outputWriter(UTF_8)) {
            in.write(instants.stream()
                    .map(at -> "@" + at.getEpochSecond() + "\n")
                    .collect(Collectors.joining()));
        }

        assertThat(process.inputReader(UTF_8).lines())
                .containsExactlyElementsOf(instants.stream()
                        .map(at -> DateTimeFormatter.ofPattern("xx").format(at.atZone(zone)))
                        .toList());
    }
}
