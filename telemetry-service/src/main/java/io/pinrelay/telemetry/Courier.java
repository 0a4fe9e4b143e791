package io.pinrelay.telemetry;

import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import java.util.List;
import java.util.UUID;
import org.slf4j.LoggerFactory;

/**
 * Takes sealed batches straight to Postgres, oldest first and one at a time. A batch counts as stored only when its
 * commit is known. The journal's thread never waits for Postgres.
 */
final class Courier implements Route {
    private record Load(long key, UUID origin, long sequence, List<Tally> rows) {
        Load(BatchQueue.Waiting waiting) {
            this(
                    waiting.key(),
                    UUID.fromString(waiting.batch().getOrigin()),
                    waiting.batch().getSequence(),
                    RowsCodec.decode(waiting.batch().getRows()));
        }
    }

    private final Journal journal;
    private final Disk disk;
    private final Origins origins;
    private final Rounds rounds = new Rounds(
            this::carryOldest,
            new OutageLog(
                    LoggerFactory.getLogger(Courier.class),
                    "History cannot be stored, and waits in the spool",
                    "attempts"));

    Courier(Journal journal, Disk disk, Origins origins) {
        this.journal = journal;
        this.disk = disk;
        this.origins = origins;
    }

    @Override
    public Future<Void> deliver() {
        return rounds.finish();
    }

    private Future<Boolean> carryOldest() {
        return disk.call(() -> journal.queue().nextToStore().map(Load::new))
                .compose(oldest -> oldest.map(this::carry).orElse(succeededFuture(false)));
    }

    private Future<Boolean> carry(Load load) {
        return origins.apply(journal.origins().spool(), load.origin(), load.sequence(), load.rows())
                .compose(applied -> disk.run(() -> journal.queue().storedUpTo(load.key())))
                .map(true);
    }
}
