package io.pinrelay.session.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CellBufferTest {
    /** Twice, since a buffer is used again. Cells come in any order, and outgrow the room that they had. */
    @Test
    void keepsTheNewestCellOfEachPlace() {
        Random random = new Random(1);
        Comparator<Cell> age = Comparator.comparingLong(Cell::getEpoch).thenComparingLong(Cell::getRevision);
        CellBuffer buffer = new CellBuffer();
        for (int cells : new int[] {20_000, 500}) {
            Map<List<Long>, Cell> newest = new HashMap<>();
            for (int i = 0; i < cells; i++) {
                byte[] state = new byte[random.nextInt(1 << random.nextInt(12))];
                random.nextBytes(state);
                Cell cell = Cell.newBuilder()
                        .setTarget(random.nextInt(50))
                        .setSlot(random.nextInt(50))
                        .setEpoch(random.nextInt(3))
                        .setRevision(random.nextLong(1L << 40))
                        .setState(ByteString.copyFrom(state))
                        .build();
                buffer.keepNewest(cell, cell.toByteArray());
                newest.merge(
                        List.of(cell.getTarget(), (long) cell.getSlot()),
                        cell,
                        (a, b) -> age.compare(a, b) > 0 ? a : b);
            }
            assertThat(buffer).hasSameSizeAs(newest.values());
            assertThat(Set.copyOf(buffer)).isEqualTo(Set.copyOf(newest.values()));
            assertThat(buffer.toMessage())
                    .isEqualTo(Cells.newBuilder().addAllCells(buffer).build().toByteArray());
            buffer.clear();
        }
    }
}
