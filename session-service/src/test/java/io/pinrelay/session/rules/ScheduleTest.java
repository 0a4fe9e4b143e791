package io.pinrelay.session.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.core.model.Spec;
import io.pinrelay.protocol.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest {
    @Test
    void aLocalTimeKeepsItsHourWhenDaylightSavingChanges() {
        assertThat(firings("{'localTime': '06:30', 'tzName': 'Europe/Berlin'}", "2027-03-27T00:00:00Z", 2))
                .containsExactly("2027-03-27T05:30:00Z", "2027-03-28T04:30:00Z");
    }

    @Test
    void aSkippedTimeRunsOnceAsTheClocksJump() {
        assertThat(firings("{'localTime': '02:30', 'tzName': 'Europe/Berlin'}", "2027-03-27T12:00:00Z", 2))
                .containsExactly("2027-03-28T01:00:00Z", "2027-03-29T00:30:00Z");
    }

    @Test
    void aRepeatedTimeRunsOnlyTheFirstTime() {
        assertThat(firings("{'localTime': '02:30', 'tzName': 'Europe/Berlin'}", "2027-10-30T12:00:00Z", 2))
                .containsExactly("2027-10-31T00:30:00Z", "2027-11-01T01:30:00Z");
    }

    @Test
    void everyZoneHasOneFiringForEachDayOfAYear() {
        for (String zone : ZoneId.getAvailableZoneIds()) {
            for (String time : List.of("00:00", "01:30", "02:30", "23:30")) {
                Schedule schedule = read("{'localTime': '%s', 'tzName': '%s'}".formatted(time, zone));
                long firing =
                        schedule.after(Instant.parse("2027-01-10T00:00:00Z").toEpochMilli());
                for (int day = 0; day < 366; day++) {
                    long next = schedule.after(firing);
                    if (Math.abs(next - firing - Duration.ofDays(1).toMillis())
                            > Duration.ofHours(2).toMillis()) {
                        throw new AssertionError(time + " in " + zone + " after " + Instant.ofEpochMilli(firing));
                    }
                    firing = next;
                }
            }
        }
    }

    @Test
    void theAppsTimeIsUtcWithItsDaysJudgedInTheZone() {
        // 22:00 UTC on a Sunday is Monday in Tokyo.
        assertThat(firings("{'time': 79200, 'days': [1], 'tzName': 'Asia/Tokyo'}", "2027-01-01T00:00:00Z", 2))
                .containsExactly("2027-01-03T22:00:00Z", "2027-01-10T22:00:00Z");
    }

    @Test
    void withNoDayChosenItNeverFires() {
        assertThat(read("{'time': 60, 'days': []}").after(0)).isEqualTo(Long.MAX_VALUE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'localTime': '06:30'}",
                "{'localTime': '06:30', 'tzName': 'Berlin'}",
                "{'localTime': '25:00', 'tzName': 'UTC'}"
            })
    void aLocalTimeThatCouldNeverRunIsRefused(String json) {
        assertThatThrownBy(() -> read(json)).isInstanceOf(Refusal.class).hasMessageContaining("a local time");
    }

    private static Schedule read(String json) {
        return Schedule.read(Spec.parse(json.replace('\'', '"'))).orElseThrow();
    }

    private static List<String> firings(String json, String from, int count) {
        return Stream.iterate(Instant.parse(from).toEpochMilli(), read(json)::after)
                .skip(1)
                .limit(count)
                .map(millis -> Instant.ofEpochMilli(millis).toString())
                .toList();
    }
}
