package io.pinrelay.node.cli;

import static java.util.stream.Collectors.joining;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.Failures;
import io.pinrelay.node.Setting;
import io.pinrelay.node.TextFile;
import io.pinrelay.routing.NodeSummary;
import io.pinrelay.routing.Nodes;
import io.pinrelay.routing.dns.DnsMap;
import io.pinrelay.routing.dns.DnsPlan;
import io.pinrelay.routing.dns.GdnsdFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "dns",
        description = "Writes gdnsd's configuration and zone, so that the entry host leads to the nearest ready node"
                + " and each node's name fails over.",
        footer = {
            "%nThe map has lines like these:",
            "  nameserver ns1.example.com",
            "  node       eu-1 203.0.113.10 2001:db8::10",
            "  region     eu 50.1 8.7",
            "  network    eu 192.0.2.0/24",
            "  geoip      /var/lib/GeoIP/GeoLite2-City.mmdb"
        })
final class DnsCommand extends DatabaseCommand {
    @Parameters(index = "0", paramLabel = "MAP", description = "A file of what the database does not know.")
    Path mapFile = Path.of("");

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "FOLDER",
            description = "Gdnsd's folder, such as /etc/gdnsd. Without it, the names are only printed.")
    @Nullable
    Path folder;

    @Override
    public void run() {
        String entry = settings().entryHost();
        if (entry == null) {
            throw new StartFailure("set " + Setting.ENTRY_HOST.variable() + " to the name that clients dial");
        }
        DnsMap map = readMap();
        List<NodeSummary> nodes = withDatabase((vertx, database) -> new Nodes(database).list());
        if (folder == null) {
            print(new DnsPlan(entry, map, nodes, List.of()));
            return;
        }
        try {
            var gdnsd = new GdnsdFolder(folder);
            var plan = new DnsPlan(entry, map, nodes, gdnsd.ownZones());
            boolean changed = gdnsd.write(plan);
            print(plan);
            out().println(changed ? "Wrote " + folder + ". Reload gdnsd to serve it." : folder + " is up to date.");
        } catch (IOException e) {
            throw Failures.of("cannot write to " + folder, e);
        }
    }

    private DnsMap readMap() {
        try {
            return new DnsMap(mapFile.toString(), TextFile.read(mapFile));
        } catch (IOException e) {
            throw Failures.of("cannot read the map " + mapFile, e);
        }
    }

    private void print(DnsPlan plan) {
        Table table = new Table("NAME", "LEADS TO");
        plan.names().forEach(name -> table.add(name, route(plan, name)));
        table.print(out());
        out().println();
        for (String zone : plan.zones()) {
            out().println(zone + " must be delegated to " + String.join(" and ", plan.nameServers()) + ".");
        }
    }

    private static String route(DnsPlan plan, String name) {
        List<NodeSummary> owners = plan.owners(name);
        if (owners.isEmpty()) {
            return "the nearest of: "
                    + plan.regions().stream()
                            .map(region -> names(plan.nodesIn(region)))
                            .collect(joining(", "));
        }
        Stream<List<NodeSummary>> standIns = plan.regionsFrom(owners.get(0).region()).stream()
                .map(region -> plan.nodesIn(region).stream()
                        .filter(node -> !owners.contains(node))
                        .toList())
                .filter(nodes -> !nodes.isEmpty());
        return Stream.concat(Stream.of(owners), standIns).map(DnsCommand::names).collect(joining(", then "));
    }

    private static String names(List<NodeSummary> nodes) {
        return nodes.stream().map(NodeSummary::name).collect(joining(" + "));
    }
}
