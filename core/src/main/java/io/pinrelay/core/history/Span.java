package io.pinrelay.core.history;

import io.pinrelay.core.InTurn;
import io.vertx.core.Future;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** The intervals of one step that start at or after {@code from} and before {@code to}. */
public record Span(Step step, long from, long to) {
    static final int PAGE_ROWS = 2_000;

    /** Hands over a series' rollups, oldest first. It reads the next page only once the last has been taken. */
    public Future<Void> read(Ranges history, long series, Function<List<Rollup>, Future<Void>> take) {
        AtomicLong next = new AtomicLong(from);
        return InTurn.repeat(() -> history.range(series, step, next.get(), to, PAGE_ROWS)
                .compose(page -> {
                    if (page.isEmpty()) {
                        return Future.succeededFuture(false);
                    }
                    next.set(page.getLast().time() + 1);
                    return take.apply(page).map(page.size() == PAGE_ROWS);
                }));
    }
}
