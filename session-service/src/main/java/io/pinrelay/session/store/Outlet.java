package io.pinrelay.session.store;

import io.pinrelay.protocol.Pin;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Cells that wait for one destination. Only the newest cell of each place is kept, so however slow the destination is,
 * the queue is never larger than the state itself. One context owns it.
 */
final class Outlet {
    private final Function<List<Cell>, Future<?>> destination;
    private Map<Long, Cell> waiting = new HashMap<>();
    private final SharedRun writing = new SharedRun(this::write);

    Outlet(Function<List<Cell>, Future<?>> destination) {
        this.destination = destination;
    }

    void add(Cell cell) {
        waiting.merge(cell.getTarget() << Pin.INDEX_BITS | cell.getSlot(), cell, Outlet::newer);
    }

    Collection<Cell> waiting() {
        return waiting.values();
    }

    /** Writes all that was added so far, after the write under way. What fails to be written waits for the next call. */
    Future<?> drain() {
        return writing.run();
    }

    private Future<?> write() {
        if (waiting.isEmpty()) {
            return Future.succeededFuture();
        }
        List<Cell> cells = List.copyOf(waiting.values());
        waiting = new HashMap<>();
        return destination.apply(cells).andThen(result -> {
            if (result.failed()) {
                cells.forEach(this::add);
            }
        });
    }

    private static Cell newer(Cell a, Cell b) {
        boolean later = a.getEpoch() != b.getEpoch() ? a.getEpoch() > b.getEpoch() : a.getRevision() > b.getRevision();
        return later ? a : b;
    }
}
