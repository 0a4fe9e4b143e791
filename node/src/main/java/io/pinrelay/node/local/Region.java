package io.pinrelay.node.local;

import io.netty.util.NetUtil;
import io.pinrelay.core.StartFailure;
import io.pinrelay.node.Failures;
import io.pinrelay.node.Setting;
import io.pinrelay.node.Settings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One node of the local cluster, named for its region, and the ports that are its own. */
public record Region(String name, int plainPort, int tlsPort, int clusterPort) {
    public static final String LOOPBACK = "127.0.0.1";

    private static final List<String> NAMES = List.of("eu", "us", "asia");
    private static final int FIRST_SPARE_PORT = 5701;
    private static final int CLUSTER_PORTS = 3;
    private static final int LAST_PORT = 65_535;

    /** Clients' ports count up from the first of each list. Between themselves, nodes use whichever are free. */
    static List<Region> planned(Settings settings) {
        List<Integer> taken = new ArrayList<>();
        int plain = clientPorts(Setting.PORTS, settings.ports(), taken);
        int tls = clientPorts(Setting.TLS_PORTS, settings.tlsPorts(), taken);
        return IntStream.range(0, NAMES.size())
                .mapToObj(i -> new Region(NAMES.get(i), plain + i, tls + i, sparePorts(CLUSTER_PORTS, taken)))
                .toList();
    }

    /** Those in which it differs from the other nodes, or from what the developer has set for them all. */
    Map<Setting, String> settings(Path cluster) {
        return Map.of(
                Setting.DATA_DIR,
                ClusterFolder.nodes(cluster).resolve(name).toString(),
                Setting.NODE,
                name,
                Setting.REGION,
                name,
                Setting.BIND,
                LOOPBACK,
                Setting.PORTS,
                Integer.toString(plainPort),
                Setting.TLS_PORTS,
                Integer.toString(tlsPort),
                Setting.CLUSTER_ADDRESS,
                LOOPBACK + ":" + clusterPort);
    }

    private static int clientPorts(Setting setting, List<Integer> wanted, List<Integer> taken) {
        if (wanted.isEmpty() || wanted.get(0) + NAMES.size() - 1 > LAST_PORT) {
            throw new StartFailure(setting.flag() + " must give the first of " + NAMES.size() + " ports in a row");
        }
        int first = wanted.get(0);
        if (first == 0) {
            return sparePorts(NAMES.size(), taken);
        }
        for (int i = 0; i < NAMES.size(); i++) {
            try {
                probe(first + i, taken);
                taken.add(first + i);
            } catch (IOException e) {
                throw new StartFailure("%s cannot have port %d: %s; choose the first of %d free ones with %s"
                        .formatted(NAMES.get(i), first + i, Failures.reason(e), NAMES.size(), setting.flag()));
            }
        }
        return first;
    }

    /** They lie below those that outgoing connections take, so a node finds them free again after a restart. */
    private static int sparePorts(int count, List<Integer> taken) {
        int first = IntStream.rangeClosed(FIRST_SPARE_PORT, LAST_PORT - count)
                .filter(port -> IntStream.range(port, port + count).allMatch(next -> isFree(next, taken)))
                .findFirst()
                .orElseThrow(() -> new StartFailure("there is no free port on " + LOOPBACK));
        IntStream.range(first, first + count).forEach(taken::add);
        return first;
    }

    private static boolean isFree(int port, List<Integer> taken) {
        try {
            probe(port, taken);
            return true;
        } catch (IOException busy) {
            return false;
        }
    }

    private static void probe(int port, List<Integer> taken) throws IOException {
        if (taken.contains(port)) {
            throw new IOException("it is among the plain ports");
        }
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(NetUtil.createInetAddressFromIpAddressString(LOOPBACK), port));
        }
    }
}
