package io.pinrelay.chaos;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.pinrelay.cluster.rig.Postgres;
import io.pinrelay.e2e.client.Json;
import io.pinrelay.protocol.Pin;
import io.pinrelay.testkit.TestSidekiq;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What became of one account's doings, once every node has been restarted.
 *
 * @param rollups by table, and then by pin
 * @param edits the numbers of those that are in the stored dashboard
 * @param lastValue the number of the reading that the plain value's pin holds, or -1
 * @param deliveries the ids under which Sidekiq's worker got each text
 */
record Outcome(
        Map<String, Map<Pin, Rollup>> rollups, Set<Integer> edits, int lastValue, Map<String, Set<String>> deliveries) {
    record Rollup(long count, long sum) {}

    private static final String ROLLUPS = """
            select concat_ws(' ', series & %1$d, sum(count), sum(sum)::bigint) from telemetry.%2$s
            where series between %3$d and %4$d group by series
            """;

    static Outcome of(Household household, int lastValue, Postgres postgres, TestSidekiq sidekiq) {
        var dashboard = Json.parse(household.owner.storedDashboard());
        long firstSeries = dashboard.at("/devices/0/series").asLong() << Pin.INDEX_BITS;
        return new Outcome(
                Stream.of("minutes", "hours", "days")
                        .collect(toMap(table -> table, table -> rollups(postgres, table, firstSeries))),
                dashboard
                        .get("widgets")
                        .valueStream()
                        .map(widget -> widget.get("id").asInt() - Household.FIRST_WIDGET)
                        .collect(toSet()),
                lastValue,
                sidekiq.awaitJobs(0).stream()
                        .filter(job -> job.getLong("account") == household.owner.id())
                        .collect(groupingBy(
                                job -> job.getString("tweet", job.getString("message")),
                                mapping(job -> job.getString("jid"), toSet()))));
    }

    private static Map<Pin, Rollup> rollups(Postgres postgres, String table, long firstSeries) {
        return postgres
                .column(
                        ROLLUPS,
                        (1 << Pin.INDEX_BITS) - 1,
                        table,
                        firstSeries + Readings.pin(0).index(),
                        firstSeries + Readings.pin(Readings.PINS - 1).index())
                .stream()
                .map(row -> row.split(" ", 3))
                .collect(toMap(
                        row -> Pin.ofIndex(Integer.parseInt(row[0])),
                        row -> new Rollup(Long.parseLong(row[1]), Long.parseLong(row[2]))));
    }
}
