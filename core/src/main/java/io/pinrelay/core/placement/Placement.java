package io.pinrelay.core.placement;

import io.vertx.core.Future;
import io.vertx.sqlclient.SqlClient;
import java.util.Collection;
import java.util.Set;

/** Decides which node may serve an account and write its state. Futures complete on the caller's context. */
public interface Placement {
    /** Starts a new epoch for an account whose home this node is. Fails with {@link NotHome} if it is not. */
    Future<Tenure> claim(long account);

    /**
     * The fence: which of these tenures still last. They cannot end before the transaction does, so every write of an
     * account's state asks this first.
     */
    Future<Set<Tenure>> lock(SqlClient transaction, Collection<Tenure> tenures);

    /** Whether another node may take accounts over, and so has to do without this one's spool. */
    default boolean isClustered() {
        return true;
    }

    /** Removes the placement of an account that is deleted, with the caller's transaction. */
    Future<Void> forget(SqlClient transaction, long account);
}
