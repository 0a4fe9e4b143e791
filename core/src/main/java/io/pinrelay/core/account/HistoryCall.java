package io.pinrelay.core.account;

import io.pinrelay.core.history.Rollup;
import io.pinrelay.core.history.Source;
import io.pinrelay.core.history.Step;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reading and erasing history. It is asked of the account's home, which alone has the open interval. */
public final class HistoryCall {
    private HistoryCall() {}

    /**
     * Finds the series of a dashboard.
     *
     * @param device null for all
     * @param pin null for all that may have history at this step
     */
    public record FindSeries(
            int dashboard,
            @Nullable Integer device,
            @Nullable String pin,
            Step step) implements Call<Found> {}

    public record Found(List<Source> sources) {}

    /** As {@link io.pinrelay.core.history.Ranges#range}, for a series that {@link FindSeries} has given. */
    public record ReadRollups(long series, Step step, long from, long to, int limit) implements Call<Page> {}

    /** Without a pin, it erases all of the device's. */
    public record EraseHistory(
            int dashboard, int device, @Nullable String pin) implements Call<Void> {}

    /** Rollups as bytes, which cost an event loop far less to write and to read than thousands of decimals. */
    @SuppressWarnings("ArrayRecordComponent") // It is only carried, never compared.
    public record Page(byte[] packed) {
        private static final int ROLLUP_BYTES = 6 * Long.BYTES;

        public static Page of(List<Rollup> rollups) {
            ByteBuffer bytes = ByteBuffer.allocate(rollups.size() * ROLLUP_BYTES);
            for (Rollup rollup : rollups) {
                bytes.putLong(rollup.time()).putLong(rollup.count()).putDouble(rollup.sum());
                bytes.putDouble(rollup.min()).putDouble(rollup.max()).putDouble(rollup.last());
            }
            return new Page(bytes.array());
        }

        public List<Rollup> unpack() {
            ByteBuffer bytes = ByteBuffer.wrap(packed);
            List<Rollup> rollups = new ArrayList<>(packed.length / ROLLUP_BYTES);
            while (bytes.hasRemaining()) {
                rollups.add(new Rollup(
                        bytes.getLong(),
                        bytes.getLong(),
                        bytes.getDouble(),
                        bytes.getDouble(),
                        bytes.getDouble(),
                        bytes.getDouble()));
            }
            return rollups;
        }
    }
}
