package io.pinrelay.routing.dns;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.netty.util.NetUtil;
import io.pinrelay.routing.NodeSummary;
import java.math.BigDecimal;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Stream;

/**
 * A plan as gdnsd's checks and plugins. Multifo answers with a group's ready addresses, and fails if it has none. Geoip
 * tries the regions' groups by their distance from the asker, and metafo a node's own group before them.
 */
final class GdnsdConfig {
    static final String NEAREST = "geoip!nearest";

    /** A node is out 6 to 12 s after it fails. The time-out allows for a handshake with the far side of the globe. */
    private static final String TIMING =
            "interval => 3, timeout => 2, down_thresh => 3, ok_thresh => 2, up_thresh => 2";

    private final DnsPlan plan;

    GdnsdConfig(DnsPlan plan) {
        this.plan = plan;
    }

    /** What a zone's record names. */
    static String resource(DnsPlan plan, String name) {
        return plan.owners(name).isEmpty() ? NEAREST : "metafo!" + name;
    }

    String text() {
        List<String> owned = plan.names().stream()
                .filter(name -> !plan.owners(name).isEmpty())
                .toList();
        Stream<String> groups = Stream.concat(
                plan.regions().stream().map(region -> group(id(region), plan.nodesIn(region))),
                owned.stream().map(name -> group(ownId(name), plan.owners(name))));
        // However few of a group are ready, they alone are the answer.
        String multifo = block("multifo", Stream.concat(Stream.of("up_thresh => 0.0001"), groups));
        String metafo = owned.isEmpty()
                ? ""
                : block("metafo", block("resources", owned.stream().map(this::failover)));
        return block("service_types", check("ready4", "%%ITEM%%"), check("ready6", "[%%ITEM%%]"))
                + block("plugins", multifo, geoip(), metafo);
    }

    /** Gdnsd's own check does not speak TLS. Curl skips the certificate, since it sends nothing and learns one bit. */
    private String check(String name, String urlHost) {
        NodeSummary any = plan.listed.getFirst();
        if (any.plainPort() != 0) {
            return block(
                    name,
                    "plugin => http_status, url_path => /readyz, port => " + any.plainPort(),
                    "vhost => " + plan.entry,
                    TIMING);
        }
        String url = "https://" + urlHost + ":" + any.tlsPort() + "/readyz";
        Stream<String> command = Stream.of(
                "/usr/bin/env", "curl", "--disable", "--silent", "--fail", "--insecure", "--globoff", "--noproxy", "*");
        return block(
                name,
                "plugin => extmon",
                "cmd => " + list(Stream.concat(command, Stream.of(url)).map(GdnsdConfig::quoted)),
                TIMING);
    }

    private String group(String id, List<NodeSummary> nodes) {
        return block(id, family(4, nodes), family(6, nodes));
    }

    private String family(int version, List<NodeSummary> nodes) {
        List<InetAddress> addresses = nodes.stream()
                .flatMap(node -> plan.addresses(node).stream())
                .filter(address -> address instanceof Inet4Address == (version == 4))
                .toList();
        var text = new StringBuilder("addrs_v" + version + " => { service_types => ready" + version);
        for (int i = 0; i < addresses.size(); i++) {
            text.append(", ").append(i + 1).append(" => ").append(NetUtil.toAddressString(addresses.get(i)));
        }
        return addresses.isEmpty() ? "" : text + " }";
    }

    private String geoip() {
        Stream<String> networks = plan.map.regionsByNetwork.entrySet().stream()
                .map(network -> network.getKey() + " => " + list(ids(plan.regionsFrom(network.getValue()))));
        String world =
                block("world", "datacenters => " + list(ids(plan.regions())), database(), block("nets", networks));
        String nearest = block("nearest", "map => world", groupsOf(ids(plan.regions())));
        return block("geoip", block("maps", world), block("resources", nearest));
    }

    /** Without a limit of 0, gdnsd would try only the nearest three regions. */
    private String database() {
        if (plan.map.geoIp == null || plan.regions().size() == 1) {
            return "";
        }
        Stream<String> places = plan.regions().stream().map(region -> {
            Place place = plan.place(region);
            return id(region) + " => "
                    + list(Stream.of(place.latitude(), place.longitude())
                            .map(degrees -> BigDecimal.valueOf(degrees).toPlainString()));
        });
        return "geoip2_db => " + quoted(plan.map.geoIp) + "\nauto_dc_limit => 0\n" + block("auto_dc_coords", places);
    }

    private String failover(String name) {
        List<String> regions = plan.regionsFrom(plan.owners(name).getFirst().region());
        List<String> order = Stream.concat(Stream.of(ownId(name)), ids(regions)).toList();
        return block(name, "datacenters => " + list(order.stream()), groupsOf(order.stream()));
    }

    private static String groupsOf(Stream<String> ids) {
        return block("dcmap", ids.map(id -> id + " => %multifo!" + id));
    }

    private static Stream<String> ids(List<String> regions) {
        return regions.stream().map(GdnsdConfig::id);
    }

    /** A region's name is any text. Encoded, it means nothing to gdnsd's parser or its plugins. */
    private static String id(String region) {
        return "region-" + URLEncoder.encode(region, UTF_8);
    }

    private static String ownId(String name) {
        return "host-" + name;
    }

    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    private static String list(Stream<String> items) {
        return items.collect(joining(", ", "[", "]"));
    }

    private static String block(String key, String... parts) {
        return block(key, Stream.of(parts));
    }

    private static String block(String key, Stream<String> parts) {
        return parts.map(part -> part.indent(2)).collect(joining("", key + " => {\n", "}\n"));
    }
}
