package io.pinrelay.e2e;

import io.pinrelay.testkit.FreePorts;

/** A third node that is only a row in Postgres, for tests to drain and remove. It is never up, so it gets no accounts. */
final class StandIn {
    static final String NAME = "stand-in";

    private StandIn() {}

    static void living(TestCluster cluster) {
        store(cluster, "1 minute");
    }

    /** The others are not in its roster, so they do not take it over. */
    static void dead(TestCluster cluster) {
        store(cluster, "0");
    }

    private static void store(TestCluster cluster, String lease) {
        cluster.postgres.execute("""
                insert into routing.node (id, name, region, state, incarnation, term, lease_ends, cluster_host,
                                          cluster_port, loops, plain_port, tls_port, roster)
                values (md5('%1$s')::uuid, '%1$s', 'other', 'draining', 1, 1, now() + interval '%2$s', '127.0.0.1',
                        %3$d, 1, 0, 0, array[md5('%1$s')::uuid])
                on conflict (id) do update set state = excluded.state, lease_ends = excluded.lease_ends""".formatted(NAME, lease, FreePorts.take(3)));
    }
}
