package io.pinrelay.chaos;

import io.pinrelay.cluster.rig.Cluster;
import io.pinrelay.cluster.rig.Member;
import io.pinrelay.cluster.rig.Network;
import io.pinrelay.cluster.rig.Sandbox;
import io.pinrelay.cluster.rig.Shell;
import io.pinrelay.testkit.TestKafka;
import io.pinrelay.testkit.TestSidekiq;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Three nodes with Postgres, Redis, Kafka and Sidekiq, in a {@link Sandbox}. Each node has a small disk of its own. */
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

    Plant(String label) throws IOException {
        cluster = new Cluster(label, Cluster.LIGHT);
        kafka = new TestKafka(Network.ROUTER).start();
        for (Member node : cluster.members()) {
            node.with("KAFKA", kafka.servers())
                    .with("SIDEKIQ_URL", "redis://" + Network.ROUTER + ":" + cluster.redis.port());
            Shell.run("mount -t tmpfs -o size=64m,mode=700 disk " + Files.createDirectories(node.dataFolder()));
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

    void fillDisk(Member node) {
        Shell.run("! cat /dev/zero >" + ballast(node));
    }

    /** Takes away the cause of whatever fault there is. Nodes that have ended stay so. */
    void lift() throws IOException {
        cluster.network().heal();
        cluster.postgres.thaw();
        cluster.redis.start().thaw();
        kafka.start();
        sidekiq.thaw();
        for (Member node : cluster.members()) {
            Files.deleteIfExists(ballast(node));
        }
    }

    @Override
    public void close() throws IOException {
        try (cluster;
                kafka;
                sidekiq) {
            cluster.members().forEach(node -> Shell.run("umount --lazy " + node.dataFolder()));
        }
    }

    private static Path ballast(Member node) {
        return node.dataFolder().resolve("ballast");
    }
}
