package io.pinrelay.routing.mesh;

import com.hazelcast.cluster.MembershipEvent;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.LifecycleEvent;
import io.vertx.core.Completable;
import io.vertx.core.spi.cluster.NodeInfo;
import io.vertx.core.spi.cluster.RegistrationInfo;
import io.vertx.spi.cluster.hazelcast.HazelcastClusterManager;
import java.util.List;

/**
 * Routes the event bus by reading its addresses, each of which is a {@link Mailbox} and also its node's Vert.x id.
 *
 * <p>The stock manager keeps subscriptions and hosts in Hazelcast maps. Those keep ghosts when several nodes die
 * together, and lose a node's entries when it merges back after a split. Here they stay empty, and cannot be wrong.
 */
final class MailboxClusterManager extends HazelcastClusterManager {
    MailboxClusterManager(HazelcastInstance hazelcast) {
        super(hazelcast);
    }

    @Override
    public void getRegistrations(String address, Completable<List<RegistrationInfo>> result) {
        result.succeed(List.of(new RegistrationInfo(address, 0, false)));
    }

    @Override
    public void getNodeInfo(String nodeId, Completable<NodeInfo> result) {
        Mailbox mailbox = Mailbox.parse(nodeId);
        result.succeed(new NodeInfo(mailbox.host(), mailbox.port(), null));
    }

    @Override
    public void setNodeInfo(NodeInfo info, Completable<Void> done) {
        done.succeed();
    }

    @Override
    public void addRegistration(String address, RegistrationInfo registration, Completable<Void> done) {
        done.succeed();
    }

    @Override
    public void removeRegistration(String address, RegistrationInfo registration, Completable<Void> done) {
        done.succeed();
    }

    @Override
    public synchronized void memberRemoved(MembershipEvent event) {}

    @Override
    public synchronized void stateChanged(LifecycleEvent event) {}

    /** Hazelcast ends with the bus. Taking listeners off it first would wait for members that may be out of reach. */
    @Override
    public void leave(Completable<Void> done) {
        done.succeed();
    }
}
