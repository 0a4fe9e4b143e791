package io.pinrelay.core.placement;

import io.vertx.core.Future;
import io.vertx.sqlclient.SqlClient;
import java.util.Collection;
import java.util.List;

/** How a process that is no node passes the fence: it ends the tenures of the accounts that it writes. */
public interface Eviction {
    /** No node writes or claims these accounts until the transaction ends. Gives the tenures that end with it. */
    Future<List<Tenure>> evict(SqlClient transaction, Collection<Long> accounts);
}
