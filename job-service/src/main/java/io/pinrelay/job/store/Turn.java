package io.pinrelay.job.store;

import io.pinrelay.core.jobs.Job;
import io.vertx.sqlclient.Row;
import org.jspecify.annotations.Nullable;

/**
 * A job whose turn has come, with what a worker needs to know.
 *
 * @param failures how many attempts have failed so far
 * @param own whether this node submitted it
 * @param more whether other jobs wait in its lane
 */
public record Turn(
        long key,
        Job job,
        int failures,
        long queuedAt,
        boolean own,
        boolean more,
        @Nullable NtfyAddress ntfy) {
    static Turn of(Row row) {
        Leased leased = Leased.of(row);
        return new Turn(
                leased.key(),
                leased.job(),
                row.getInteger("attempts"),
                row.getLong("queued_at"),
                row.getBoolean("own"),
                row.getBoolean("more"),
                NtfyAddress.of(row));
    }
}
