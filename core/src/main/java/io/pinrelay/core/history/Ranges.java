package io.pinrelay.core.history;

import io.vertx.core.Future;
import java.util.List;

/** History by time. Futures complete on the caller's context. */
public interface Ranges {
    /**
     * The first {@code limit} intervals with readings that start at or after {@code from} and before {@code to}, oldest
     * first. The open interval is among them, with all that this node has recorded, so ask the account's home.
     */
    Future<List<Rollup>> range(long series, Step step, long from, long to, int limit);
}
