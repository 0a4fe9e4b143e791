package io.pinrelay.routing.dns;

import static io.pinrelay.routing.rules.NodeState.DOWN;
import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import io.pinrelay.core.StartFailure;
import io.pinrelay.routing.NodeSummary;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Which name leads where. The map says which nodes take part, and their state does not: one that is down for a restart
 * keeps its place.
 */
public final class DnsPlan {
    public static final int TTL_SECONDS = 60;

    final String entry;
    final DnsMap map;

    /** The nodes that have an address. */
    final List<NodeSummary> listed;

    /** In the map's order. */
    private final List<String> regions;

    private final List<String> names;

    /**
     * Fails with a {@link StartFailure} that says what to change.
     *
     * @param formerNames those that DNS has served before, and devices may still know
     */
    public DnsPlan(String entry, DnsMap map, List<NodeSummary> nodes, Collection<String> formerNames) {
        if (!DomainNames.isValid(entry)) {
            throw new StartFailure("the entry host must be a domain name such as relay.example.com, not " + entry);
        }
        this.entry = entry;
        this.map = map;
        listed = nodes.stream().filter(node -> !addresses(node).isEmpty()).toList();
        List<String> placed = List.copyOf(map.places.keySet());
        regions = nodes.stream()
                .filter(node -> map.nodes.containsKey(node.name()) ? listed.contains(node) : node.state() != DOWN)
                .map(NodeSummary::region)
                .distinct()
                .sorted(comparingInt(placed::indexOf))
                .toList();
        Stream<String> others = Stream.concat(nodes.stream().map(NodeSummary::publicHost), formerNames.stream())
                .filter(name -> name != null && DomainNames.isValid(name))
                .map(Objects::requireNonNull)
                .sorted();
        names = Stream.concat(Stream.of(entry), others).distinct().toList();

        var mismatches = new Mismatches(map);
        mismatches.checkNameServers(names);
        mismatches.checkNodes(nodes);
        mismatches.checkAlike(listed);
        mismatches.checkRegions(regions);
        mismatches.refuseIfAny();
    }

    /** The entry name, and then every name that a device may have been redirected to. */
    public List<String> names() {
        return names;
    }

    /** The names that are under no other. Each is a zone, which its parent must delegate. */
    public List<String> zones() {
        return names.stream()
                .filter(name -> names.stream().noneMatch(other -> name.endsWith("." + other)))
                .toList();
    }

    public List<String> nameServers() {
        return List.copyOf(map.nameServers.keySet());
    }

    /** The nodes whose own name this is. Without any, it leads to the nearest ready node. */
    public List<NodeSummary> owners(String name) {
        return listed.stream()
                .filter(node -> name.equals(node.publicHost()) && !name.equals(entry))
                .toList();
    }

    /** All regions, from this one to the farthest. */
    public List<String> regionsFrom(String region) {
        List<String> others = new ArrayList<>(regions);
        others.remove(region);
        others.sort(comparingDouble(other -> -place(region).closenessTo(place(other))));
        return Stream.concat(Stream.of(region), others.stream()).toList();
    }

    /** All regions, as tried for a client whose place is unknown. */
    public List<String> regions() {
        return regionsFrom(regions.getFirst());
    }

    public List<NodeSummary> nodesIn(String region) {
        return listed.stream().filter(node -> node.region().equals(region)).toList();
    }

    List<InetAddress> addresses(NodeSummary node) {
        return map.nodes.getOrDefault(node.name(), List.of());
    }

    Place place(String region) {
        return requireNonNull(map.places.get(region));
    }
}
