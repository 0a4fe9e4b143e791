package io.pinrelay.telemetry;

import static java.util.stream.Collectors.toCollection;

import io.pinrelay.core.Hop;
import io.pinrelay.telemetry.proto.Batch;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.sqlclient.SqlClient;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the readings of a series that a snapshot of Postgres lacks. Any thread may use it. */
final class Lookout {
    private record Sealed(Shares.Id share, Tally tally) {}

    private final Context owner;
    private final Pipeline pipeline;
    private final Journal journal;
    private final Disk disk;

    /** @param owner the context that owns the pipeline */
    Lookout(Context owner, Pipeline pipeline, Journal journal, Disk disk) {
        this.owner = owner;
        this.pipeline = pipeline;
        this.journal = journal;
        this.disk = disk;
    }

    /**
     * The order matters. What has left the spool before the pin is in the snapshot. What is unsealed after the
     * snapshot's first query is not. For the batches between the two, the snapshot's ledger tells.
     */
    Future<List<Tally>> missingFrom(SqlClient snapshot, long series) {
        return disk.call(journal.queue()::pin)
                .compose(pin -> Origins.settledIn(snapshot, journal.origins().live())
                        .compose(settled -> missingAfter(pin, snapshot, settled, series))
                        .onComplete(answered -> disk.run(() -> journal.queue().release(pin))));
    }

    private Future<List<Tally>> missingAfter(long pin, SqlClient snapshot, Predicate<Shares.Id> settled, long series) {
        return Hop.to(owner, () -> pipeline.unsealedOf(series)).compose(unsealed -> {
            Promise<List<Sealed>> sealed = Promise.promise();
            search(series, pin, unsealed.newestBatchKey(), new ArrayList<>(), sealed);
            return sealed.future()
                    .map(all -> all.stream()
                            .filter(row -> !settled.test(row.share()))
                            .toList())
                    .compose(unsettled -> withoutReceipt(snapshot, unsettled))
                    .map(missing ->
                            Stream.concat(missing, unsealed.tallies().stream()).collect(toCollection(ArrayList::new)));
        });
    }

    /** One batch at a time, so that a long queue does not keep the journal from writing. */
    private void search(long series, long after, long upTo, List<Sealed> found, Promise<List<Sealed>> outcome) {
        disk.call(() -> journal.queue().between(after, upTo).map(waiting -> {
                    found.addAll(rowsOf(series, waiting.batch()));
                    return waiting.key();
                }))
                .onFailure(outcome::fail)
                .onSuccess(searched -> searched.ifPresentOrElse(
                        key -> search(series, key, upTo, found, outcome), () -> outcome.complete(found)));
    }

    private static List<Sealed> rowsOf(long series, Batch batch) {
        UUID origin = UUID.fromString(batch.getOrigin());
        return Tally.copiesOf(series, RowsCodec.decode(batch.getRows())).stream()
                .map(tally -> new Sealed(new Shares.Id(origin, batch.getSequence(), tally.account), tally))
                .toList();
    }

    private static Future<Stream<Tally>> withoutReceipt(SqlClient snapshot, List<Sealed> rows) {
        return Origins.receiptsIn(snapshot, rows.stream().map(Sealed::share).toList())
                .map(receipts -> rows.stream()
                        .filter(row -> !receipts.contains(row.share()))
                        .map(Sealed::tally));
    }
}
