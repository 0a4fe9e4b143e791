package io.pinrelay.routing.dns;

import static io.pinrelay.routing.dns.DnsPlan.TTL_SECONDS;

import io.netty.util.NetUtil;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** One zone of a plan. Every name in it resolves, since firmware may have been sent to one that no node has now. */
final class ZoneFile {
    /** The second figure is the least TTL. Without it, gdnsd would serve half of the first. */
    private static final String DYNAMIC = TTL_SECONDS + "/" + TTL_SECONDS + " DYNA ";

    private ZoneFile() {}

    static String text(DnsPlan plan, String zone) {
        var text = new StringBuilder("$TTL 86400\n");
        // Gdnsd has no zone transfers, so nothing reads the serial or the three times after it.
        text.append("@ %s SOA %s. hostmaster 1 7200 1800 1209600 %s\n"
                .formatted(TTL_SECONDS, plan.nameServers().getFirst(), TTL_SECONDS));
        plan.nameServers().forEach(server -> text.append("@ NS " + server + ".\n"));
        for (String name : namesIn(plan, zone)) {
            List<InetAddress> fixed = plan.map.nameServers.getOrDefault(name, List.of());
            for (InetAddress address : fixed) {
                String type = address instanceof Inet4Address ? "A" : "AAAA";
                text.append(name + ". " + type + " " + NetUtil.toAddressString(address) + "\n");
            }
            if (fixed.isEmpty()) {
                text.append(name + ". " + DYNAMIC + GdnsdConfig.resource(plan, name) + "\n");
            }
            text.append("*." + name + ". " + DYNAMIC + GdnsdConfig.NEAREST + "\n");
        }
        return text.toString();
    }

    /** A wildcard stops at any name that exists or has one below it, so each of those needs records of its own. */
    private static Set<String> namesIn(DnsPlan plan, String zone) {
        Set<String> names = new TreeSet<>();
        Stream.concat(plan.names().stream(), plan.nameServers().stream())
                .flatMap(name -> Stream.iterate(name, above -> DomainNames.isIn(above, zone), DomainNames::parent))
                .forEach(names::add);
        return names;
    }
}
