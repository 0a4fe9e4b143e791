package io.pinrelay.session.store;

import io.vertx.core.Future;
import java.util.function.Function;

/**
 * Cells that wait for one destination. Only the newest cell of each place is kept, so however slow the destination is,
 * the queue is never larger than the state itself. One context owns it.
 */
final class Outlet {
    private final Function<CellBuffer, Future<?>> destination;
    private CellBuffer waiting = new CellBuffer();
    private CellBuffer spare = new CellBuffer();
    private final SharedRun writing = new SharedRun(this::write);

    Outlet(Function<CellBuffer, Future<?>> destination) {
        this.destination = destination;
    }

    void add(Cell cell) {
        add(cell, cell.toByteArray());
    }

    void add(Cell cell, byte[] bytes) {
        waiting.keepNewest(cell, bytes);
    }

    CellBuffer waiting() {
        return waiting;
    }

    /** Writes all that was added so far, after the write under way. What fails to be written waits for the next call. */
    Future<?> drain() {
        return writing.run();
    }

    private Future<?> write() {
        if (waiting.isEmpty()) {
            return Future.succeededFuture();
        }
        CellBuffer cells = waiting;
        waiting = spare;
        spare = cells;
        return destination.apply(cells).andThen(result -> {
            if (result.failed()) {
                cells.forEach(this::add);
            }
            cells.clear();
        });
    }
}
