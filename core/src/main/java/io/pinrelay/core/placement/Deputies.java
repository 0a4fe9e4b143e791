package io.pinrelay.core.placement;

import io.vertx.core.Future;

/**
 * The peers of a node that alone has lost Postgres. It relays for a while yet, and then loses its accounts, so they
 * store its commands meanwhile. Any thread may call it, and futures complete on its context.
 */
public interface Deputies {
    boolean areNeeded();

    /** Has a peer's {@link Tenants#storeFor} write these cells. Fails if none does. */
    Future<Void> store(byte[] cells);
}
