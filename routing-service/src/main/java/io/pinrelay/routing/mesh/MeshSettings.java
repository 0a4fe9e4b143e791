package io.pinrelay.routing.mesh;

import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.TrustOptions;
import java.net.InetSocketAddress;
import java.util.UUID;

/**
 * What a node needs to take part in the mesh.
 *
 * @param address where Hazelcast listens; the event bus has the next port
 * @param cluster Hazelcast's name for the cluster, without which nobody can join it
 * @param identity a PEM pair or a key store: the event bus copies its options as JSON, and would drop any other kind
 * @param authority whom the event bus talks to: whoever this has signed for
 */
public record MeshSettings(
        UUID node, InetSocketAddress address, String cluster, KeyCertOptions identity, TrustOptions authority) {
    Mailbox mailbox() {
        return new Mailbox(node, address.getAddress().getHostAddress(), address.getPort() + 1);
    }
}
