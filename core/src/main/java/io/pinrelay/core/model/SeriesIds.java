package io.pinrelay.core.model;

import io.pinrelay.core.history.SeriesRange;
import io.pinrelay.protocol.Pin;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Names the series of a device's pins: a key, followed by the pin's index. To erase history is to move on to a new key,
 * so a reading that is still on its way cannot bring the old history back.
 *
 * @param erased by pin index, the keys of pins that were erased on their own
 */
public record SeriesIds(long key, Map<Integer, Long> erased) {
    public SeriesIds(long key) {
        this(key, Map.of());
    }

    public long of(Pin pin) {
        return erased.getOrDefault(pin.index(), key) << Pin.INDEX_BITS | pin.index();
    }

    public SeriesIds erase(Collection<Pin> pins, long newKey) {
        Map<Integer, Long> keys = new HashMap<>(erased);
        pins.forEach(pin -> keys.put(pin.index(), newKey));
        return new SeriesIds(key, Map.copyOf(keys));
    }

    public List<SeriesRange> all() {
        SeriesRange whole = new SeriesRange(key << Pin.INDEX_BITS, ((key + 1) << Pin.INDEX_BITS) - 1);
        return merged(Stream.concat(Stream.of(whole), erasedPins().map(this::rangeOf)));
    }

    /** The series that end when these ids give way to the next. */
    public List<SeriesRange> endedBy(SeriesIds next) {
        if (next.key != key) {
            return all();
        }
        return merged(next.erasedPins().filter(pin -> next.of(pin) != of(pin)).map(this::rangeOf));
    }

    /** Joins neighbours, since each range that ends is stored for ever and purged on its own. */
    private static List<SeriesRange> merged(Stream<SeriesRange> ranges) {
        List<SeriesRange> merged = new ArrayList<>();
        ranges.sorted(Comparator.comparingLong(SeriesRange::first)).forEachOrdered(range -> {
            int previous = merged.size() - 1;
            if (previous >= 0 && merged.get(previous).last() + 1 == range.first()) {
                merged.set(previous, new SeriesRange(merged.get(previous).first(), range.last()));
            } else {
                merged.add(range);
            }
        });
        return List.copyOf(merged);
    }

    private Stream<Pin> erasedPins() {
        return erased.keySet().stream().map(Pin::ofIndex);
    }

    private SeriesRange rangeOf(Pin pin) {
        return new SeriesRange(of(pin), of(pin));
    }
}
