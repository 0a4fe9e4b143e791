package io.pinrelay.routing.mesh;

import com.hazelcast.cluster.Cluster;
import com.hazelcast.cluster.Member;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastException;
import com.hazelcast.core.HazelcastInstance;
import io.pinrelay.core.StartFailure;
import io.vertx.core.Future;
import io.vertx.core.spi.cluster.ClusterManager;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One run of Hazelcast, and the nodes seen through it. Hazelcast's list is what its master sees, so a member counts
 * here only while it also answers this node's roll call. Starting and closing block; any thread may call the rest.
 */
final class Membership implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Membership.class);

    private final PeerDiscovery discovery;
    private final HazelcastInstance hazelcast;
    private final Cluster cluster;

    /** By Hazelcast's own id, which is new each time that a node joins or merges. */
    private final Map<UUID, Long> lastHeardNanos = new ConcurrentHashMap<>();

    Membership(MeshSettings settings, Collection<InetSocketAddress> peers) {
        discovery = new PeerDiscovery(peers);
        hazelcast = start(settings, discovery);
        cluster = hazelcast.getCluster();
    }

    private static HazelcastInstance start(MeshSettings settings, PeerDiscovery discovery) {
        try {
            return Hazelcast.newHazelcastInstance(MemberConfig.of(settings, discovery));
        } catch (HazelcastException e) {
            InetSocketAddress address = settings.address();
            throw new StartFailure(
                    "cannot listen on the cluster address " + address.getHostString() + ":" + address.getPort()
                            + ": is it this machine's, and free?",
                    e);
        } catch (IllegalStateException e) {
            log.warn("The other nodes answer but do not let this one join. It starts alone, and keeps trying.");
            discovery.lookAt(List.of());
            return Hazelcast.newHazelcastInstance(MemberConfig.of(settings, discovery));
        }
    }

    ClusterManager clusterManager() {
        return new MailboxClusterManager(hazelcast);
    }

    /** Hazelcast ends itself when a merge fails. */
    boolean isRunning() {
        return hazelcast.getLifecycleService().isRunning();
    }

    /** Has Hazelcast merge with those of the peers that are not members. */
    void lookFor(Collection<InetSocketAddress> peers) {
        List<InetSocketAddress> found =
                cluster.getMembers().stream().map(Member::getSocketAddress).toList();
        discovery.lookAt(peers.stream().filter(peer -> !found.contains(peer)).toList());
    }

    void callRoll(Function<Mailbox, Future<?>> ping) {
        List<Member> others = cluster.getMembers().stream()
                .filter(member -> !member.localMember())
                .toList();
        lastHeardNanos.keySet().retainAll(others.stream().map(Member::getUuid).toList());
        for (Member member : others) {
            lastHeardNanos.putIfAbsent(member.getUuid(), System.nanoTime());
            ping.apply(mailboxOf(member)).onSuccess(pong -> lastHeardNanos.put(member.getUuid(), System.nanoTime()));
        }
    }

    /** The other nodes. Members are listed oldest first, so a node that has moved is found at its new address. */
    Map<UUID, Mailbox> others() {
        long now = System.nanoTime();
        Map<UUID, Mailbox> seen = new HashMap<>();
        for (Member member : cluster.getMembers()) {
            long silence = now - lastHeardNanos.getOrDefault(member.getUuid(), now);
            if (!member.localMember() && silence < MemberConfig.SILENCE.toNanos()) {
                Mailbox mailbox = mailboxOf(member);
                seen.put(mailbox.node(), mailbox);
            }
        }
        return seen;
    }

    /** There is no data to hand over, and a graceful shutdown would wait for a master that may be out of reach. */
    @Override
    public void close() {
        hazelcast.getLifecycleService().terminate();
    }

    private static Mailbox mailboxOf(Member member) {
        return Mailbox.parse(member.getAttribute(MemberConfig.MAILBOX));
    }
}
