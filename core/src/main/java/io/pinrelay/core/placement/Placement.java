package io.pinrelay.core.placement;

import io.vertx.core.Future;
import io.vertx.sqlclient.SqlClient;

/** Decides which node may serve an account and write its state. Futures complete on the caller's context. */
public interface Placement extends Fence {
    /** Starts a new epoch for an account whose home this node is. Fails with {@link NotHome} if it is not. */
    Future<Tenure> claim(long account);

    /** Whether another node may take accounts over, and so has to do without this one's spool. */
    default boolean isClustered() {
        return true;
    }

    /** Removes the placement of an account that is deleted, with the caller's transaction. */
    Future<Void> forget(SqlClient transaction, long account);
}
