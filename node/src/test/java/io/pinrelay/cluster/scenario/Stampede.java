package io.pinrelay.cluster.scenario;

import static io.pinrelay.cluster.rig.Waiting.since;

import io.pinrelay.cluster.rig.Cluster;
import io.pinrelay.cluster.rig.Crowd;
import io.pinrelay.cluster.rig.Fleet;
import io.pinrelay.cluster.rig.Member;
import java.time.Duration;
import java.util.List;

/** A whole fleet connects at the same moment, each device to a node that is not its home. */
public final class Stampede {
    /** Those that find a token's account or an account's home. The fence, which a write passes, finds neither. */
    private static final String LOOK_UPS = """
            select coalesce(sum(calls), 0) from pg_stat_statements
            where pg_get_userbyid(userid) <> current_user and query ilike 'select%%'
              and (query like '%%token_hash%%' or query like '%%routing.placement%%account = any%%')
              and query not like 'select account, epoch from routing.placement%%'
            """;

    private static final String STATEMENTS =
            "select sum(calls) from pg_stat_statements where pg_get_userbyid(userid) <> current_user";

    /** The statements are all that the nodes asked of Postgres meanwhile, loading the accounts included. */
    public record Wave(Duration untilAllAreIn, long lookUps, long statements) {}

    private final Cluster cluster;
    private final List<Fleet.Unit> fleet;

    public Stampede(Cluster cluster, int accounts, int devicesEach) {
        this.cluster = cluster;
        fleet = Fleet.everywhere(cluster, accounts, devicesEach);
    }

    /** The first wave finds every cache cold and no account in memory. */
    public Wave wave() {
        cluster.postgres.value("select pg_stat_statements_reset()");
        List<Member> nodes = cluster.members();
        long start = System.nanoTime();
        try (var crowd =
                new Crowd(fleet, unit -> List.of(nodes.get((nodes.indexOf(unit.home()) + 1) % nodes.size())))) {
            crowd.awaitSettled();
            var wave = new Wave(since(start), cluster.postgres.number(LOOK_UPS), cluster.postgres.number(STATEMENTS));
            crowd.assertNoTokenWasCalledInvalid();
            return wave;
        }
    }
}
