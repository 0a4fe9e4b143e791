package io.pinrelay.telemetry.store;

import io.pinrelay.telemetry.Tally;
import io.vertx.core.Future;
import io.vertx.sqlclient.SqlClient;
import java.util.List;

/** The readings that this node has taken and Postgres may not have yet. Futures complete on the caller's context. */
public interface Unstored {
    /** For a process that takes no readings. */
    Unstored NOTHING = new Unstored() {
        @Override
        public Future<Void> catchUpTo(long time) {
            return Future.succeededFuture();
        }

        @Override
        public Future<List<Tally>> missingFrom(SqlClient snapshot, long series) {
            return Future.succeededFuture(List.of());
        }
    };

    /** Succeeds when the readings from before this time, a minute's start, are in Postgres. Never waits for ever. */
    Future<Void> catchUpTo(long time);

    /**
     * The readings of a series that a snapshot of Postgres lacks. Each reading that was recorded before the call is
     * either in the snapshot or in the answer, and never in both, even while a flush lands.
     *
     * <p>The snapshot is a read-only, repeatable-read transaction that has run no query yet, so the first query fixes
     * what it sees. The caller reads the rollups only once this has answered. So an implementation can keep all
     * batches from leaving the spool, read the watermarks through the snapshot, and answer with what lies beyond them
     * and what is not sealed yet. It must not wait for another connection of the same pool.
     *
     * @return tallies of one minute each, in the order of their recording, which the caller may keep
     */
    Future<List<Tally>> missingFrom(SqlClient snapshot, long series);
}
