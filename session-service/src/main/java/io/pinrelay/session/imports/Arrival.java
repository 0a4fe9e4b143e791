package io.pinrelay.session.imports;

import io.pinrelay.core.model.SeriesIds;
import io.pinrelay.protocol.Pin;
import io.pinrelay.session.user.ImportedPasswords.Wanted;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * How an account's import went, and what is left to do for it.
 *
 * @param dashboards how many of the legacy server's are here
 * @param password null if its password needs no work
 */
public record Arrival(
        Outcome outcome,
        int dashboards,
        Map<Place, Source> devices,
        @Nullable Wanted password) {
    public enum Outcome {
        NEW,
        CHANGED,
        UNCHANGED,
        /** A newer copy has been imported before. */
        OUTDATED,
        /** It was deleted here, its address is a stranger's, or it could not be stored. */
        SKIPPED
    }

    /** A device, by its ids on the legacy server. */
    record Place(long dashboard, long device) {}

    /** The key that a device was imported with, and its series now. */
    record Source(long key, SeriesIds series) {}

    static final Arrival SKIPPED = new Arrival(Outcome.SKIPPED, 0, Map.of(), null);

    /** Where a pin's history goes: nowhere if its device is not here, or if its history has been erased here. */
    public OptionalLong seriesOf(long dashboard, long device, Pin pin) {
        Source source = devices.get(new Place(dashboard, device));
        return source != null && source.series().of(pin) == new SeriesIds(source.key()).of(pin)
                ? OptionalLong.of(source.series().of(pin))
                : OptionalLong.empty();
    }

    public int deviceCount() {
        return devices.size();
    }
}
