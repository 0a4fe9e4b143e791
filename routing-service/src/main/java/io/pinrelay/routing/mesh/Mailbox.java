package io.pinrelay.routing.mesh;

import java.util.UUID;

/** A node's one address on the event bus. It says where the node listens, so no directory is needed to reach it. */
record Mailbox(UUID node, String host, int port) {
    static Mailbox parse(String address) {
        int at = address.indexOf('@');
        int colon = address.lastIndexOf(':');
        return new Mailbox(
                UUID.fromString(address.substring(0, at)),
                address.substring(at + 1, colon),
                Integer.parseInt(address.substring(colon + 1)));
    }

    String address() {
        return node + "@" + host + ":" + port;
    }
}
