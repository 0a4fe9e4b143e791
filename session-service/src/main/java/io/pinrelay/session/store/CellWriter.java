package io.pinrelay.session.store;

import io.pinrelay.core.metrics.Flushes;
import io.pinrelay.core.placement.Fence;
import io.pinrelay.core.placement.Tenure;
import io.pinrelay.core.storage.Database;
import io.vertx.core.Future;
import io.vertx.sqlclient.SqlClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Writes cells to Postgres, and commands among them only if the fence lets them.
 *
 * @param onEnded hears of each tenure whose commands were turned away
 */
record CellWriter(Database database, Flushes flushes, Fence fence, Consumer<Tenure> onEnded) {
    private static final int CELLS_PER_TRANSACTION = 2_000;
    private static final int BYTES_PER_TRANSACTION = 4 << 20;

    /** Several transactions if there are many, so that each stays well within its time-out. */
    Future<Void> write(List<Cell> cells) {
        Future<Void> written = Future.succeededFuture();
        for (List<Cell> part : split(cells)) {
            written = written.compose(_ -> {
                // A transaction may begin after its time-out, when the outlet has put other cells into the list.
                List<Cell> own = List.copyOf(part);
                return flushes.time(() -> database.transaction(transaction -> write(transaction, own)));
            });
        }
        return written;
    }

    private Future<Void> write(SqlClient transaction, List<Cell> cells) {
        Set<Tenure> commanding =
                cells.stream().filter(Cell::getControl).map(CellWriter::tenure).collect(Collectors.toSet());
        Long[] accounts = cells.stream().map(Cell::getAccount).distinct().toArray(Long[]::new);
        Future<Set<Tenure>> passed =
                commanding.isEmpty() ? Future.succeededFuture(Set.of()) : fence.lock(transaction, commanding);
        passed.onSuccess(lasting ->
                commanding.stream().filter(tenure -> !lasting.contains(tenure)).forEach(onEnded));
        return passed.compose(lasting -> CellTable.lock(transaction, accounts)
                .compose(_ -> CellTable.write(
                                transaction,
                                cells.stream()
                                        .filter(cell -> !cell.getControl() || lasting.contains(tenure(cell)))
                                        .toList())
                        .mapEmpty()));
    }

    private static List<List<Cell>> split(List<Cell> cells) {
        List<List<Cell>> parts = new ArrayList<>();
        int start = 0;
        int bytes = 0;
        for (int end = 1; end <= cells.size(); end++) {
            bytes += cells.get(end - 1).getState().size();
            if (end == cells.size() || end - start == CELLS_PER_TRANSACTION || bytes >= BYTES_PER_TRANSACTION) {
                parts.add(cells.subList(start, end));
                start = end;
                bytes = 0;
            }
        }
        return parts;
    }

    private static Tenure tenure(Cell cell) {
        return new Tenure(cell.getAccount(), cell.getEpoch());
    }
}
