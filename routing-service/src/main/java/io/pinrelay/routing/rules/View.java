package io.pinrelay.routing.rules;

import static java.util.Objects.requireNonNull;

import io.pinrelay.core.placement.RemoteNode;
import io.pinrelay.routing.NodeIdentity;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** The cluster as this node knows it: the last reading of Postgres, and whom the mesh sees now. */
public final class View {
    /** What a login should do about a home that a cache or Postgres has named. */
    public enum Verdict {
        GO,
        /** The node may have just died, or is starting. The next readings will tell. */
        WAIT,
        /** That is no home, as far as this node knows. */
        LOOK_AGAIN
    }

    private final UUID self;
    private final long startedAt;
    private final Map<UUID, NodeRecord> nodes = new LinkedHashMap<>();
    /** When each node was first missed. Between its last sighting and then, it may have renewed and died. */
    private final Map<UUID, Long> missedAt = new HashMap<>();

    private Set<UUID> members;
    private long readAt;
    private boolean failing;

    View(UUID self, long now, List<NodeRecord> reading) {
        this.self = self;
        startedAt = now;
        members = Set.of(self);
        read(now, reading);
    }

    void see(long now, Set<UUID> seen) {
        members.stream().filter(member -> !seen.contains(member)).forEach(gone -> missedAt.put(gone, now));
        members = seen;
    }

    void read(long askedAt, List<NodeRecord> reading) {
        readAt = askedAt;
        failing = false;
        reading.forEach(node -> nodes.put(node.id(), node));
    }

    void failedToRead() {
        failing = true;
    }

    public NodeRecord self() {
        return node(self);
    }

    public NodeRecord node(UUID id) {
        return requireNonNull(nodes.get(id), "no such node");
    }

    public Collection<NodeRecord> nodes() {
        return nodes.values();
    }

    public Set<UUID> members() {
        return members;
    }

    public boolean hasPostgres(long now) {
        return !failing && now - readAt < Lease.OVERDUE_MILLIS;
    }

    /** The nodes that this one may give accounts to, perhaps itself among them. */
    public List<NodeRecord> candidates() {
        return nodes.values().stream()
                .filter(node -> node.isReady() && members.contains(node.id()))
                .toList();
    }

    public List<NodeRecord> otherCandidates() {
        return candidates().stream().filter(node -> !node.id().equals(self)).toList();
    }

    public Verdict judge(long now, UUID home, long term) {
        NodeRecord node = nodes.get(home);
        if (node == null || node.isDown() || node.lease().term() != term) {
            return Verdict.LOOK_AGAIN;
        }
        if (home.equals(self) || !hasPostgres(now)) {
            return Verdict.GO;
        }
        return node.open() && (members.contains(home) || livesUnseen(node)) ? Verdict.GO : Verdict.WAIT;
    }

    /** Clients are redirected only to a member: a name that leads nowhere would strand them for good. */
    public RemoteNode wayTo(UUID id) {
        NodeIdentity node = node(id).identity();
        InetSocketAddress address = requireNonNull(node.clusterAddress(), "the node is not clustered");
        return new RemoteNode(
                id,
                new InetSocketAddress(address.getAddress(), address.getPort() + 2),
                node.loops(),
                members.contains(id) ? node.publicHost() : null,
                node.plainPort(),
                node.tlsPort());
    }

    /** How many of these nodes are members. */
    long count(Set<UUID> roster) {
        return roster.stream().filter(members::contains).count();
    }

    /** Whether it went on renewing after the mesh had lost it. No takeover is coming then. */
    private boolean livesUnseen(NodeRecord node) {
        return node.silentFor() < Lease.OVERDUE_MILLIS
                && readAt - node.silentFor() > missedAt.getOrDefault(node.id(), startedAt);
    }
}
