package io.pinrelay.cluster.scenario;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.cluster.rig.Board.Diary;
import io.pinrelay.cluster.rig.Cluster;
import io.pinrelay.cluster.rig.Crowd;
import io.pinrelay.cluster.rig.Fleet;
import io.pinrelay.cluster.rig.Member;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Every node is stopped and started in turn, while devices send readings, some directly and some through tunnels. */
public final class RollingRestart {
    private static final int DEVICES_EACH = 5;
    private static final Duration INTERVAL = Duration.ofMillis(100);

    private record Stored(long count, long sum) {}

    private RollingRestart() {}

    /** Returns each device's longest time away, shortest first. */
    public static List<Duration> play(Cluster cluster, int devices) throws IOException, InterruptedException {
        List<Fleet.Unit> fleet = Fleet.everywhere(cluster, devices / DEVICES_EACH, DEVICES_EACH);
        var entries = new ArrayList<>(cluster.members());
        List<Diary> diaries;
        try (var crowd = new Crowd(fleet, unit -> {
            Collections.rotate(entries, 1);
            return entries;
        })) {
            crowd.awaitSettled();
            crowd.startReadings(INTERVAL);
            crowd.awaitReadings(10);
            for (Member node : cluster.members()) {
                node.stop();
                cluster.mend();
                crowd.awaitReadings(10);
            }
            crowd.stopReadings();
            crowd.assertNoTokenWasCalledInvalid();
            diaries = crowd.diaries();
        }
        assertThat(diaries).hasSize(devices).allMatch(diary -> diary.logins() > 1, "had to move");

        // A stop flushes the open minute, and a start applies whatever a spool still holds.
        cluster.members().forEach(node -> node.signal("TERM"));
        for (Member node : cluster.members()) {
            node.process().succeeds();
        }
        cluster.mend();
        for (String table : List.of("minutes", "hours", "days")) {
            Map<Long, Stored> history = history(cluster, table);
            diaries.forEach(diary -> assertExact(diary, history.get(diary.unit().series())));
        }
        return diaries.stream().map(Diary::longestAway).sorted().toList();
    }

    /** History must be all readings but for some of the doubtful ones, by count and by sum. */
    private static void assertExact(Diary diary, Stored stored) {
        assertThat(stored).as("the history of %s", diary).isNotNull();
        assertThat(stored.count()).as("the count of %s", diary).isBetween(diary.acknowledged(), diary.sent());
        var possible = new ArrayList<>(List.of(new Stored(diary.sent(), diary.sent() * (diary.sent() + 1) / 2)));
        for (long unread : diary.doubtful()) {
            possible.addAll(possible.stream()
                    .map(with -> new Stored(with.count() - 1, with.sum() - unread))
                    .toList());
        }
        assertThat(stored).as("the history of %s", diary).isIn(possible);
    }

    private static Map<Long, Stored> history(Cluster cluster, String table) {
        return cluster
                .postgres
                .column(
                        "select concat_ws(' ', series, sum(count), sum(sum)::bigint) from telemetry.%s group by series",
                        table)
                .stream()
                .map(row -> row.split(" ", 3))
                .collect(toMap(
                        row -> Long.valueOf(row[0]),
                        row -> new Stored(Long.parseLong(row[1]), Long.parseLong(row[2]))));
    }
}
