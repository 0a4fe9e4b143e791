package io.pinrelay.routing;

import java.net.InetSocketAddress;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A node is its random id. The name is a label for people.
 *
 * @param clusterAddress Hazelcast's; the bus has the next port and the tunnel the one after. Null for a single node.
 * @param loops how many event loops it spreads its accounts over
 * @param publicHost the name that clients may be redirected to, with the two ports
 */
public record NodeIdentity(
        UUID id,
        String name,
        String region,
        @Nullable InetSocketAddress clusterAddress,
        int loops,
        @Nullable String publicHost,
        int plainPort,
        int tlsPort) {

    public boolean isClustered() {
        return clusterAddress != null;
    }
}
