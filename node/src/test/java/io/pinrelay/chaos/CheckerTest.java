package io.pinrelay.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.chaos.Diary.Sent;
import io.pinrelay.chaos.Outcome.Rollup;
import io.pinrelay.protocol.Pin;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One of everything each second for 100 s, with a home cut off from 10 to 45, a kill at 50 and Redis away from 70 to 75. */
class CheckerTest {
    private final Diary diary = new Diary(1);
    private final Map<Pin, Rollup> rollups = new HashMap<>();
    private final Set<Integer> edits = new HashSet<>();
    private final Map<String, Set<String>> deliveries = new HashMap<>();
    private int lastValue = 99;

    @BeforeEach
    void loseNothing() {
        for (int n = 0; n < 100; n++) {
            for (List<Sent> list : List.of(diary.readings, diary.commands, diary.edits, diary.jobs)) {
                list.add(new Sent(n, second(n)));
            }
            diary.meetings.add(second(n));
            rollups.put(Readings.pin(n), new Rollup(1, Readings.value(n)));
            edits.add(n);
            deliveries.put(diary.jobText(n), Set.of("id " + n));
        }
        diary.timers.put("timer", second(51));
        deliveries.put("timer", Set.of("id"));
    }

    @Test
    void theLastSecondBeforeAKillMayBeLost() {
        rollups.remove(Readings.pin(50));
        diary.sightings.add(new Diary.Sighting(49, second(50).plusMillis(500)));

        assertThat(broken()).isEmpty();
    }

    @Test
    void aLossOfAnyOtherKindIsFound() {
        edits.remove(50);
        diary.sightings.add(new Diary.Sighting(47, second(50).plusMillis(500)));
        lastValue = 98;
        rollups.remove(Readings.pin(48));
        deliveries.remove(diary.jobText(50));
        deliveries.remove("timer");
        diary.meetings.removeIf(at -> at.isAfter(second(70)) && at.isBefore(second(75)));
        diary.tokenCalledInvalid++;

        assertThat(broken())
                .containsExactly("Edits", "Commands", "Values", "Rollups", "Jobs", "Timers", "Relaying", "Boards");
    }

    @Test
    void aHomeThatYieldsMayLoseOnlyItsLastSecond() {
        diary.sightings.add(new Diary.Sighting(39, second(40).plusMillis(500)));
        assertThat(broken()).isEmpty();

        diary.sightings.add(new Diary.Sighting(38, second(40).plusMillis(500)));
        assertThat(broken()).containsExactly("Commands");
    }

    @Test
    void whatHappenedTwiceIsFound() {
        rollups.put(Readings.pin(50), new Rollup(2, 2 * Readings.value(50)));
        deliveries.put("timer", Set.of("one id", "another"));

        assertThat(broken()).containsExactly("Rollups", "Jobs");
    }

    private List<String> broken() {
        List<Episode> episodes = List.of(
                new Episode(Fault.CUT_FROM_STORES, Set.of(1L), second(10), second(10), second(45), second(46)),
                new Episode(Fault.KILL, Set.of(1L), second(50), second(50), second(55), second(60)),
                new Episode(Fault.KILL_REDIS, Set.of(), second(70), second(70), second(75), second(76)));
        Outcome outcome = new Outcome(Map.of("days", rollups), edits, lastValue, deliveries);
        return Checker.violations(episodes, Duration.ofSeconds(1), diary, outcome).stream()
                .map(violation -> violation.substring(0, violation.indexOf(':')))
                .toList();
    }

    private static Instant second(int n) {
        return Instant.ofEpochSecond(n);
    }
}
