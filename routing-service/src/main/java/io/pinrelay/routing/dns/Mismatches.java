package io.pinrelay.routing.dns;

import static io.pinrelay.routing.rules.NodeState.DOWN;
import static java.util.stream.Collectors.joining;

import io.pinrelay.core.StartFailure;
import io.pinrelay.routing.NodeSummary;
import java.net.Inet4Address;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** All that keeps a map and a cluster from making a plan, so that the operator can mend it in one go. */
final class Mismatches {
    /** As many datacenters as gdnsd allows, less one for a node's own. */
    private static final int MAX_REGIONS = 253;

    private final List<String> found = new ArrayList<>();
    private final DnsMap map;

    Mismatches(DnsMap map) {
        this.map = map;
    }

    void checkNodes(List<NodeSummary> nodes) {
        List<String> names = nodes.stream().map(NodeSummary::name).toList();
        for (String name : map.nodes.keySet()) {
            require(names.contains(name), "the cluster has no node %s: see pinrelay node list", quoted(name));
        }
        for (NodeSummary node : nodes) {
            if (node.state() != DOWN) {
                require(map.nodes.containsKey(node.name()), "add the line: node %s ADDRESS", quoted(node.name()));
                require(
                        node.publicHost() == null || DomainNames.isValid(node.publicHost()),
                        "the PUBLIC_HOST of node %s is not a domain name, so it cannot fail over",
                        quoted(node.name()));
            }
        }
    }

    /** Any node may have to stand in for any other, and a client changes neither its port nor its kind of address. */
    void checkAlike(List<NodeSummary> listed) {
        requireSame(listed, "PUBLIC_PORTS", node -> port(node.plainPort()) + "," + port(node.tlsPort()));
        requireSame(
                listed,
                "kinds of address",
                node -> map.nodes.getOrDefault(node.name(), List.of()).stream()
                        .map(address -> address instanceof Inet4Address ? "IPv4" : "IPv6")
                        .distinct()
                        .sorted()
                        .collect(joining(" and ")));
        require(
                listed.stream().allMatch(node -> node.plainPort() != 0 || node.tlsPort() != 0),
                "gdnsd needs a port at which to ask /readyz: give the nodes PUBLIC_PORTS");
    }

    /** @param regions those of the nodes that the map lists or should list */
    void checkRegions(List<String> regions) {
        Stream.concat(map.places.keySet().stream(), map.regionsByNetwork.values().stream())
                .distinct()
                .forEach(region ->
                        require(regions.contains(region), "no node with an address is in region %s", quoted(region)));
        require(!regions.isEmpty(), "no node has an address: start the nodes, and add lines like: node NAME ADDRESS");
        require(regions.size() <= MAX_REGIONS, "gdnsd takes at most %d regions", MAX_REGIONS);
        if (regions.size() > 1) {
            for (String region : regions) {
                require(map.places.containsKey(region), "add the line: region %s LATITUDE LONGITUDE", quoted(region));
            }
            require(
                    map.geoIp != null || !map.regionsByNetwork.isEmpty(),
                    "say where clients are, with the line: geoip FILE, or lines like: network REGION ADDRESS/BITS");
        }
    }

    void checkNameServers(List<String> names) {
        require(!map.nameServers.isEmpty(), "add the line: nameserver NAME");
        map.nameServers.forEach((server, addresses) -> {
            require(!names.contains(server), "name server %s needs a name of its own, which never moves", server);
            require(
                    !addresses.isEmpty() || names.stream().noneMatch(name -> server.endsWith("." + name)),
                    "name server %s is inside the zone, so add its address to its line",
                    server);
        });
    }

    void refuseIfAny() {
        if (!found.isEmpty()) {
            throw new StartFailure(map.origin + ": " + String.join("; ", found));
        }
    }

    private void requireSame(List<NodeSummary> nodes, String what, Function<NodeSummary, String> trait) {
        require(
                nodes.stream().map(trait).distinct().count() <= 1,
                "to stand in for each other, nodes need the same %s, but %s",
                what,
                nodes.stream()
                        .map(node -> quoted(node.name()) + " has " + trait.apply(node))
                        .collect(joining(", ")));
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not among the project's dependencies.
    private void require(boolean met, String complaint, Object... details) {
        if (!met) {
            found.add(complaint.formatted(details));
        }
    }

    private static String port(int port) {
        return port == 0 ? "none" : Integer.toString(port);
    }

    /** As the map would have it. */
    private static String quoted(String name) {
        return name.matches("[\\w.-]+") ? name : name.contains("\"") ? "'" + name + "'" : "\"" + name + "\"";
    }
}
