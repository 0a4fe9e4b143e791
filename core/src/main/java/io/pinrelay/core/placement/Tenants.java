package io.pinrelay.core.placement;

import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The accounts and connections that this node serves, as placement steers them. Any thread may call it. */
public interface Tenants {
    /** The ids of the accounts in memory. */
    Future<List<Long>> accounts();

    /** The clients that are logged in here, or pass through. */
    Future<Integer> connections();

    /**
     * Lets these accounts go, whether or not they are in memory: stops reading, applies what was read, flushes, calls
     * {@code move}, and sends the clients on to the homes that it gives. Logins wait meanwhile. If the flush or the
     * move fails, so does this, and the clients are disconnected to find the home again by themselves.
     */
    Future<Void> handOver(List<Long> accounts, Supplier<Future<Map<Long, RemoteNode>>> move);

    /** Serves what another node has passed to {@link Router#ask}. */
    Future<byte[]> answer(byte[] call);

    /** Writes what another node has passed to {@link Deputies#store}, behind that node's fence. */
    Future<Void> storeFor(Fence fence, byte[] cells);

    /** Ends the connections that only pass through, once their homes have all that was read from them. */
    Future<Void> closeTunnels();

    /** Closes every connection and forgets every account at once, without Postgres. What is unsaved stays spooled. */
    Future<Void> forgetAll();
}
