package io.pinrelay.core.placement;

import io.vertx.core.Future;
import io.vertx.sqlclient.SqlClient;
import java.util.Collection;
import java.util.Set;

/** Keeps one node from writing the accounts that are no longer its own. */
public interface Fence {
    /**
     * Which of these tenures still last. They cannot end before the transaction does, so every write of an account's
     * state asks this first.
     */
    Future<Set<Tenure>> lock(SqlClient transaction, Collection<Tenure> tenures);
}
