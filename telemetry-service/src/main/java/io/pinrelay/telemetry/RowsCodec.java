package io.pinrelay.telemetry;

import io.pinrelay.telemetry.proto.Rows;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Tallies to their stored form and back. */
final class RowsCodec {
    private RowsCodec() {}

    static Rows encode(Collection<Tally> tallies) {
        Rows.Builder rows = Rows.newBuilder();
        long series = 0;
        long time = 0;
        for (Tally tally : tallies) {
            rows.addSeriesDelta(tally.series - series)
                    .addLastTimeDelta(tally.lastTime - time)
                    .addCount(tally.count)
                    .addLast(tally.last);
            if (tally.count > 1) {
                rows.addSum(tally.sum).addMin(tally.min).addMax(tally.max);
            }
            series = tally.series;
            time = tally.lastTime;
        }
        return rows.build();
    }

    static List<Tally> decode(Rows rows) {
        List<Tally> tallies = new ArrayList<>(rows.getCountCount());
        long series = 0;
        long time = 0;
        int spread = 0;
        for (int row = 0; row < rows.getCountCount(); row++) {
            series += rows.getSeriesDelta(row);
            time += rows.getLastTimeDelta(row);
            Tally tally = new Tally().reset(series, rows.getLast(row), time);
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
}
