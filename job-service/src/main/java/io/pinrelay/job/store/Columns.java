package io.pinrelay.job.store;

import static java.util.Objects.requireNonNullElse;

import io.pinrelay.core.jobs.Job;
import io.vertx.sqlclient.Row;
import java.util.Collection;
import java.util.function.Function;

/** A batch goes to Postgres as one array for each column. */
final class Columns {
    private Columns() {}

    static <T> Long[] longs(Collection<T> rows, Function<T, Long> column) {
        return rows.stream().map(column).toArray(Long[]::new);
    }

    static <T> String[] texts(Collection<T> rows, Function<T, String> column) {
        return rows.stream().map(column).toArray(String[]::new);
    }

    static Short[] kinds(Collection<Job.WorkCase> kinds) {
        return kinds.stream().map(kind -> (short) kind.getNumber()).toArray(Short[]::new);
    }

    /** A newer release may have stored a kind that this one does not know. */
    static Job.WorkCase kind(Row row) {
        return requireNonNullElse(Job.WorkCase.forNumber(row.getShort("kind")), Job.WorkCase.WORK_NOT_SET);
    }
}
