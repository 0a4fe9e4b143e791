package io.pinrelay.job.store;

import io.pinrelay.core.jobs.Job;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.util.Collection;

/** Jobs that go to one place, one at a time: an account's mail, its pushes, or the calls of one of its webhooks. */
public record Lane(long account, Job.WorkCase kind, long number) {
    public static Lane of(Job job) {
        // A widget's id is unique only within its dashboard. The number is stored.
        long number = job.hasWebhook()
                ? ((long) job.getSource().getDashboard() << 32)
                        ^ job.getWebhook().getWidget()
                : 0;
        return new Lane(job.getAccount(), job.getWorkCase(), number);
    }

    static Lane of(Row row) {
        return new Lane(row.getLong("account"), Columns.kind(row), row.getLong("lane"));
    }

    /** Adds three parameters to a statement: the lanes' accounts, kinds and numbers. */
    static Tuple addColumns(Tuple arguments, Collection<Lane> lanes) {
        return arguments
                .addValue(Columns.longs(lanes, Lane::account))
                .addValue(Columns.kinds(lanes.stream().map(Lane::kind).toList()))
                .addValue(Columns.longs(lanes, Lane::number));
    }
}
