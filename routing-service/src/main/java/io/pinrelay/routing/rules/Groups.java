package io.pinrelay.routing.rules;

import static java.util.Comparator.comparing;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;

/** Which side of a split carries on. Every node that reads the same leases comes to the same answer. */
final class Groups {
    private Groups() {}

    /** The largest group of running nodes that all see each other, by name. The lowest name wins a tie. */
    static List<UUID> largest(Collection<NodeRecord> nodes) {
        List<NodeRecord> running = nodes.stream()
                .filter(node -> node.state() == NodeState.UP && !node.hasRunOut())
                .sorted(comparing(node -> node.identity().name()))
                .toList();
        List<NodeRecord> largest = List.of();
        for (int first = 0; running.size() - first > largest.size(); first++) {
            List<NodeRecord> group = new ArrayList<>();
            for (NodeRecord node : running.subList(first, running.size())) {
                if (group.stream().allMatch(other -> seeEachOther(node, other))) {
                    group.add(node);
                }
            }
            if (group.size() > largest.size()) {
                largest = group;
            }
        }
        return largest.stream().map(NodeRecord::id).toList();
    }

    private static boolean seeEachOther(NodeRecord one, NodeRecord other) {
        return one.sees().contains(other.id()) && other.sees().contains(one.id());
    }
}
