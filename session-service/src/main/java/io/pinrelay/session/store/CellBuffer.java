package io.pinrelay.session.store;

import static com.google.protobuf.CodedOutputStream.computeTagSize;
import static com.google.protobuf.CodedOutputStream.computeUInt32SizeNoTag;
import static io.pinrelay.session.store.Cells.CELLS_FIELD_NUMBER;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.pinrelay.protocol.Pin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.AbstractList;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.Long2LongHashMap;

/**
 * The newest cell of each place. They are kept serialized in one array: as objects that live for a minute they would be
 * copied by every collection, while the relay stands still. So each {@link #get} parses.
 */
final class CellBuffer extends AbstractList<Cell> {
    private static final int ABSENT = -1;

    /** A record is the cell's epoch and revision, the room that it has, its length, and then its bytes. */
    private static final int REVISION = 8;

    private static final int ROOM = 16;
    private static final int LENGTH = 20;
    private static final int BYTES = 24;

    private final Long2LongHashMap indexByPlace = new Long2LongHashMap(ABSENT);
    private final IntArrayList offsets = new IntArrayList();
    private final ByteBuf records = Unpooled.buffer();

    /** Takes the place of an older cell, and is dropped if a newer one is there. The bytes are the cell's. */
    void keepNewest(Cell cell, byte[] bytes) {
        long place = cell.getTarget() << Pin.INDEX_BITS | cell.getSlot();
        int index = (int) indexByPlace.get(place);
        if (index == ABSENT) {
            index = offsets.size();
            offsets.addInt(allocate(bytes.length + bytes.length / 4));
            indexByPlace.put(place, index);
        } else if (isNewer(offsets.getInt(index), cell)) {
            return;
        } else if (bytes.length > records.getInt(offsets.getInt(index) + ROOM)) {
            offsets.setInt(index, allocate(2 * bytes.length));
        }
        int offset = offsets.getInt(index);
        records.setLong(offset, cell.getEpoch())
                .setLong(offset + REVISION, cell.getRevision())
                .setInt(offset + LENGTH, bytes.length)
                .setBytes(offset + BYTES, bytes);
    }

    @Override
    public Cell get(int index) {
        int offset = offsets.getInt(index);
        try {
            return Cell.parser().parseFrom(records.array(), offset + BYTES, records.getInt(offset + LENGTH));
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalStateException("the cell was written here", e);
        }
    }

    /** All of them as a {@link Cells} message. */
    byte[] toMessage() {
        int size = 0;
        for (int i = 0; i < size(); i++) {
            int length = records.getInt(offsets.getInt(i) + LENGTH);
            size += computeTagSize(CELLS_FIELD_NUMBER) + computeUInt32SizeNoTag(length) + length;
        }
        byte[] message = new byte[size];
        CodedOutputStream out = CodedOutputStream.newInstance(message);
        try {
            for (int i = 0; i < size(); i++) {
                int offset = offsets.getInt(i);
                out.writeByteArray(
                        CELLS_FIELD_NUMBER, records.array(), offset + BYTES, records.getInt(offset + LENGTH));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return message;
    }

    @Override
    public int size() {
        return offsets.size();
    }

    /** Gives back the memory that an outage or a burst has taken. */
    @Override
    public void clear() {
        int used = records.writerIndex();
        records.clear();
        if (records.capacity() / 4 > Math.max(used, 1 << 20)) {
            records.capacity(used);
        }
        indexByPlace.clear();
        offsets.clear();
    }

    private boolean isNewer(int offset, Cell cell) {
        long epoch = records.getLong(offset);
        return epoch != cell.getEpoch()
                ? epoch > cell.getEpoch()
                : records.getLong(offset + REVISION) > cell.getRevision();
    }

    private int allocate(int room) {
        int offset = records.ensureWritable(BYTES + room).writerIndex();
        records.setInt(offset + ROOM, room).writerIndex(offset + BYTES + room);
        return offset;
    }
}
