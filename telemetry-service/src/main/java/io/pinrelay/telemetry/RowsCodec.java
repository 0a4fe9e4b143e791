package io.pinrelay.telemetry;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import io.pinrelay.telemetry.proto.Rows;
import io.pinrelay.telemetry.proto.SpoolEntry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * Tallies to their stored form and back. Each tick encodes, and the generated builder took half of a tick's CPU, so
 * the columns are written straight to the wire format.
 */
final class RowsCodec {
    private static final int MAX_VARINT_BYTES = 10;

    /** One packed field of {@link Rows}. */
    private static final class Column {
        final int field;
        final byte[] bytes;
        final CodedOutputStream out;

        Column(int field, int rows) {
            this.field = field;
            bytes = new byte[rows * MAX_VARINT_BYTES];
            out = CodedOutputStream.newInstance(bytes);
        }

        int serializedSize() {
            return sizeOf(field, out.getTotalBytesWritten());
        }
    }

    private final Column series;
    private final Column time;
    private final Column count;
    private final Column last;
    private final Column sum;
    private final Column min;
    private final Column max;
    private final Column account;
    private long previousAccount;
    private long previousSeries;
    private long previousTime;

    private RowsCodec(int rows) {
        series = new Column(Rows.SERIES_DELTA_FIELD_NUMBER, rows);
        time = new Column(Rows.LAST_TIME_DELTA_FIELD_NUMBER, rows);
        count = new Column(Rows.COUNT_FIELD_NUMBER, rows);
        last = new Column(Rows.LAST_FIELD_NUMBER, rows);
        sum = new Column(Rows.SUM_FIELD_NUMBER, rows);
        min = new Column(Rows.MIN_FIELD_NUMBER, rows);
        max = new Column(Rows.MAX_FIELD_NUMBER, rows);
        account = new Column(Rows.ACCOUNT_DELTA_FIELD_NUMBER, rows);
    }

    /** A serialized {@link SpoolEntry} with these as its unsealed rows. */
    static byte[] unsealedEntry(Collection<Tally> tallies) {
        RowsCodec rows = new RowsCodec(tallies.size());
        try {
            for (Tally tally : tallies) {
                rows.add(tally);
            }
            return rows.asField(SpoolEntry.UNSEALED_FIELD_NUMBER);
        } catch (IOException e) {
            throw new IllegalStateException("the arrays have room for any rows", e);
        }
    }

    static Rows encode(Collection<Tally> tallies) {
        try {
            return SpoolEntry.parseFrom(unsealedEntry(tallies)).getUnsealed();
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalStateException("the entry was just written", e);
        }
    }

    static List<Tally> decode(Rows rows) {
        List<Tally> tallies = new ArrayList<>(rows.getCountCount());
        long account = 0;
        long series = 0;
        long time = 0;
        int spread = 0;
        for (int row = 0; row < rows.getCountCount(); row++) {
            account += rows.getAccountDeltaCount() == 0 ? 0 : rows.getAccountDelta(row);
            series += rows.getSeriesDelta(row);
            time += rows.getLastTimeDelta(row);
            Tally tally = new Tally().reset(series, rows.getLast(row), time);
            tally.account = account;
            tally.count = rows.getCount(row);
            if (tally.count > 1) {
                tally.sum = rows.getSum(spread);
                tally.min = rows.getMin(spread);
                tally.max = rows.getMax(spread);
                spread++;
            }
            tallies.add(tally);
        }
        return tallies;
    }

    private void add(Tally tally) throws IOException {
        series.out.writeSInt64NoTag(tally.series - previousSeries);
        time.out.writeSInt64NoTag(tally.lastTime - previousTime);
        count.out.writeUInt64NoTag(tally.count);
        last.out.writeDoubleNoTag(tally.last);
        if (tally.count > 1) {
            sum.out.writeDoubleNoTag(tally.sum);
            min.out.writeDoubleNoTag(tally.min);
            max.out.writeDoubleNoTag(tally.max);
        }
        account.out.writeSInt64NoTag(tally.account - previousAccount);
        previousAccount = tally.account;
        previousSeries = tally.series;
        previousTime = tally.lastTime;
    }

    private byte[] asField(int field) throws IOException {
        List<Column> columns = List.of(series, time, count, last, sum, min, max, account);
        int length = columns.stream().mapToInt(Column::serializedSize).sum();
        byte[] bytes = new byte[sizeOf(field, length)];
        CodedOutputStream out = CodedOutputStream.newInstance(bytes);
        out.writeTag(field, WireFormat.WIRETYPE_LENGTH_DELIMITED);
        out.writeUInt32NoTag(length);
        for (Column column : columns) {
            out.writeByteArray(column.field, column.bytes, 0, column.out.getTotalBytesWritten());
        }
        out.checkNoSpaceLeft();
        return bytes;
    }

    private static int sizeOf(int field, int length) {
        return CodedOutputStream.computeTagSize(field) + CodedOutputStream.computeUInt32SizeNoTag(length) + length;
    }
}
