package io.pinrelay.routing;

import io.pinrelay.routing.rules.NodeState;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * A node as an operator sees it.
 *
 * @param expired whether its lease has run out: it has died, or cannot reach Postgres
 * @param plainPort with {@code tlsPort}, its public ports; 0 for none
 * @param accounts how many it is the home of
 * @param connections as of its last renewal
 */
public record NodeSummary(
        String name,
        String region,
        NodeState state,
        boolean expired,
        @Nullable InetSocketAddress clusterAddress,
        @Nullable String publicHost,
        int plainPort,
        int tlsPort,
        long accounts,
        int connections) {}
