package io.pinrelay.cluster;

import static io.pinrelay.cluster.rig.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.cluster.rig.Fleet;
import io.pinrelay.cluster.rig.Member;
import io.pinrelay.cluster.rig.Owner;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Whatever becomes of Redis, clients get the same answers. */
class RedisIT extends OnSharedCluster {
    @Test
    void stopped() {
        Owner owner = Owner.homedAt(cluster, eu);
        cluster.redis.kill();
        assertUsualAnswers(owner);
    }

    @Test
    void frozen() {
        Owner owner = Owner.homedAt(cluster, eu);
        cluster.redis.freeze();
        try {
            assertUsualAnswers(owner);
        } finally {
            cluster.redis.kill();
        }
    }

    @Test
    void emptied() {
        Owner owner = Owner.homedAt(cluster, eu);
        awaitInUse();
        cluster.redis.command("flushall");
        assertUsualAnswers(owner);
    }

    @Test
    void holdingWrongEntries() {
        awaitInUse();
        String prefix = keys().get(0).replaceAll("(home|token):.*", "");
        String usAsHome =
                cluster.postgres.value("select id || ' ' || term || ' true' from routing.node where name = 'us'");
        long strangersAccount = Owner.homedAt(cluster, ap).id();

        for (String home : List.of(usAsHome, UUID.randomUUID() + " 1 true", "garbage")) {
            for (String account : List.of("" + strangersAccount, "99999999", "garbage")) {
                Owner owner = Owner.homedAt(cluster, eu);
                String unknown = UUID.randomUUID().toString().replace("-", "");
                cluster.redis.command("set", prefix + "home:" + owner.id(), home);
                for (String token : List.of(owner.token(), unknown)) {
                    String hash = cluster.postgres.value("select encode(sha256('%s'), 'hex')", token);
                    cluster.redis.command("set", prefix + "token:" + hash, "" + account);
                }
                owner.meet(us, ap).close();
                owner.meet(ap, us).close();
                assertThat(owner.home()).isEqualTo(eu);
                assertInvalid(unknown);
            }
        }
    }

    @Test
    void holdingARevokedToken() {
        awaitInUse();
        Owner owner = Owner.homedAt(cluster, eu);
        owner.meet(us, ap).close();
        try (App app = owner.app(eu)) {
            app.send(9, 7, "1·0");
            eventually(() -> assertThat(owner.storedDashboard()).doesNotContain(owner.token()));
        }
        assertInvalid(owner.token());
        assertThat(keys()).as("tokens in the clear").noneMatch(key -> key.contains(owner.token()));
    }

    private void assertUsualAnswers(Owner known) {
        known.meet(us, ap).close();
        Owner.homedAt(cluster, ap).meet(eu, us).close();
        assertInvalid("x".repeat(32));
    }

    private void assertInvalid(String token) {
        for (Member node : cluster.members()) {
            try (Device device = node.endpoint().device()) {
                device.request(29, token, 9);
            }
        }
    }

    /** Waits until every node has a connection to it, and has proved that it writes there. */
    private void awaitInUse() {
        for (Member node : cluster.members()) {
            eventually(() -> {
                String token = Fleet.homedAt(cluster, node, 1, 1).get(0).token();
                node.endpoint().device().login(token).close();
                String hash = cluster.postgres.value("select encode(sha256('%s'), 'hex')", token);
                assertThat(cluster.redis.command("keys", "*token:" + hash)).hasSize(1);
            });
        }
    }

    private List<String> keys() {
        return cluster.redis.command("keys", "*");
    }
}
