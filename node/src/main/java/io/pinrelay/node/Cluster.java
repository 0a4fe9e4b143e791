package io.pinrelay.node;

import io.pinrelay.core.lookup.SharedCache;
import io.pinrelay.core.placement.TunnelSettings;
import io.pinrelay.core.storage.Database;
import io.pinrelay.node.tls.Authority;
import io.pinrelay.routing.cache.RedisCache;
import io.pinrelay.routing.mesh.HazelcastMesh;
import io.pinrelay.routing.mesh.Mesh;
import io.pinrelay.routing.mesh.MeshSettings;
import io.vertx.core.Vertx;
import io.vertx.core.net.KeyCertOptions;
import java.net.InetSocketAddress;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** This node's ways to the others. A node that is alone has no mesh and no tunnel. */
record Cluster(@Nullable Mesh mesh, @Nullable TunnelSettings tunnel, SharedCache cache) {
    /** Blocks. The mesh is not joined yet. */
    static Cluster of(Vertx vertx, Database database, ClusterSettings settings, UUID node) {
        ClusterIdentity cluster = ClusterIdentity.read(database);
        SharedCache cache = settings.redisUrl() == null
                ? SharedCache.NONE
                : new RedisCache(vertx, settings.redisUrl(), cluster.id());
        InetSocketAddress address = settings.address();
        if (address == null) {
            return new Cluster(null, null, cache);
        }
        Authority authority = Authority.loadOrCreate(database);
        KeyCertOptions identity = authority.newIdentity();
        MeshSettings mesh = new MeshSettings(node, address, cluster.secretName(), identity, authority.trust());
        InetSocketAddress tunnel = new InetSocketAddress(address.getAddress(), address.getPort() + 2);
        return new Cluster(
                new HazelcastMesh(vertx, mesh), new TunnelSettings(tunnel, identity, authority.trust()), cache);
    }
}
