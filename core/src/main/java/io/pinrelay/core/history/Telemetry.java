package io.pinrelay.core.history;

import io.pinrelay.core.model.SeriesIds;
import io.pinrelay.protocol.Pin;
import io.vertx.core.Future;
import io.vertx.sqlclient.SqlClient;
import java.util.List;

/** Where readings go, and where their history comes from. Futures complete on the caller's context. */
public interface Telemetry extends Ranges {
    /** A recorder for the calling event loop, which alone may use it and its series. Ask once per loop. */
    Recorder recorder();

    /**
     * For each series, its newest stored intervals that are over, oldest first.
     *
     * @param skip how many of the newest to pass over, for paging
     */
    Future<List<List<Rollup>>> latest(List<Long> series, Step step, int count, int skip);

    /** The pins of a device of which Postgres has rollups at this step. */
    Future<List<Pin>> pinsWithHistory(SeriesIds device, Step step);

    /**
     * Ends these series with the caller's transaction: their history is deleted, and readings that are still on their
     * way are dropped. The caller never uses their ids again.
     */
    Future<Void> retire(SqlClient transaction, List<SeriesRange> ranges);
}
