package io.pinrelay.core.placement;

import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.TrustOptions;
import java.net.InetSocketAddress;

/** Where this node takes tunnels, and the cluster's mutual TLS: a peer is whoever the authority has signed for. */
public record TunnelSettings(InetSocketAddress address, KeyCertOptions identity, TrustOptions authority) {}
