package io.pinrelay.chaos;

import io.pinrelay.cluster.rig.Cluster;
import io.pinrelay.cluster.rig.Member;
import io.pinrelay.cluster.rig.Network;
import io.pinrelay.cluster.rig.Sandbox;
import io.pinrelay.testkit.TestKafka;
import io.pinrelay.testkit.TestSidekiq;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Three nodes with Postgres, Redis, Kafka and Sidekiq, in a {@link Sandbox}. Each node has a small disk, and so has Postgres. */
final class Plant implements AutoCloseable {
    /** Postgres says that it has stored these rows, and drops one in ten. */
    private static final String BUG = """
            create function lose() returns trigger language plpgsql as $$ begin
                return case when random() < 0.1 then null else new end;
            end $$;
            create trigger lose before insert on telemetry.inbox for each row execute function lose();
            create trigger lose before insert on job.outbox for each row execute function lose()
            """;

    final Cluster cluster;
    final TestKafka kafka;
    final TestSidekiq sidekiq;
    final SmallDisk postgresDisk;
    private final Map<Member, SmallDisk> disks = new HashMap<>();

    Plant(String label) throws IOException {
        cluster = new Cluster(label);
        cluster.postgres.crash();
        postgresDisk = new SmallDisk(cluster.postgres.dataFolder(), 256);
        kafka = new TestKafka(Network.ROUTER).start();
        for (Member node : cluster.members()) {
            node.with("KAFKA", kafka.servers())
                    .with("SIDEKIQ_URL", "redis://" + Network.ROUTER + ":" + cluster.redis.port());
            disks.put(node, new SmallDisk(node.dataFolder(), 64));
        }
        cluster.start();
        sidekiq = new TestSidekiq(cluster.redis);
    }

    void plantBug() {
        cluster.postgres.column(BUG);
    }

    void cutFromPeers(Member node) {
        cluster.others(node).forEach(other -> cluster.network().cut(node, other));
    }

    SmallDisk diskOf(Member node) {
        return disks.get(node);
    }

    /** Takes away the cause of whatever fault there is. Nodes that have ended stay so. */
    void lift() {
        cluster.network().heal();
        cluster.postgres.thaw();
        cluster.redis.start().thaw();
        cluster.redis.command("config", "set", "maxmemory", "0");
        kafka.start();
        sidekiq.thaw();
        postgresDisk.free();
        disks.values().forEach(SmallDisk::free);
    }

    @Override
    public void close() throws IOException {
        try (cluster;
                kafka;
                sidekiq) {
            postgresDisk.unmount();
            disks.values().forEach(SmallDisk::unmount);
        }
    }
}
