package io.pinrelay.job.store;

import com.google.protobuf.InvalidProtocolBufferException;
import io.pinrelay.core.jobs.Job;
import io.vertx.sqlclient.Row;
import java.io.UncheckedIOException;

/** A job that someone has taken from the outbox, and the key of its row. */
public record Leased(long key, Job job) {
    static Leased of(Row row) {
        try {
            return new Leased(
                    row.getLong("seq"), Job.parseFrom(row.getBuffer("payload").getBytes()));
        } catch (InvalidProtocolBufferException e) {
            throw new UncheckedIOException(e);
        }
    }
}
