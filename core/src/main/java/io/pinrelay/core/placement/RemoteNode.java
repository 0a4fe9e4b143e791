package io.pinrelay.core.placement;

import java.net.InetSocketAddress;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * How a client gets to another node.
 *
 * @param tunnel where the node takes tunnels
 * @param loops how many event loops it spreads its accounts over
 * @param publicHost the name that clients may be redirected to; null if it has none, or is not a member at the moment
 */
public record RemoteNode(
        UUID id,
        InetSocketAddress tunnel,
        int loops,
        @Nullable String publicHost,
        int plainPort,
        int tlsPort) {}
