package io.pinrelay.routing.mesh;

import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;

/**
 * The nodes that this one sees, and the event bus to them. It tells, and decides nothing. It mends itself after a split
 * or a freeze. Any thread may call it, and futures complete on the caller's context.
 */
public interface Mesh {
    /**
     * Joins, or starts a cluster of one if no peer answers. The handler answers this node's messages, on the caller's
     * context.
     *
     * @param peers the cluster addresses of the other nodes
     */
    Future<Void> join(Collection<InetSocketAddress> peers, Function<Buffer, Future<Buffer>> handler);

    /** The other nodes' cluster addresses as Postgres has them now, for finding them again after a split. */
    void peers(Collection<InetSocketAddress> peers);

    /** The ids of the nodes that this one sees, its own included. Does not block. */
    Set<UUID> members();

    /** Fails within some seconds if the node does not answer. */
    Future<Buffer> ask(UUID node, Buffer message);

    /** Sends to every other member, and may be lost. */
    void tellAll(Buffer message);

    /** Makes the others see this node go at once. It may join again afterwards. */
    Future<Void> leave();
}
