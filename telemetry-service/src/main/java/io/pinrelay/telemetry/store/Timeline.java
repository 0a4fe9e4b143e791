package io.pinrelay.telemetry.store;

import io.pinrelay.core.history.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The partitions of a shelf at one time, and the rules for making and dropping them.
 *
 * @param keep null for ever
 */
record Timeline(Shelf shelf, @Nullable Duration keep, long now, List<Span> spans) {
    private static final long DAY = Step.DAY.millis();
    private static final long MONTH = 30 * DAY;
    private static final long YEAR = 12 * MONTH;

    /** More partitions would free the disk sooner, and slow every query. */
    private static final int SPANS_PER_KEEP = 30;

    /** The times of a partition, from {@code first} to before {@code end}. */
    record Span(long first, long end) {}

    boolean holds(long time) {
        return spans.stream().anyMatch(span -> span.first <= time && time < span.end);
    }

    /** The partitions to make, so that those of these days that have not expired have one. */
    List<Span> lacking(List<Long> days) {
        Timeline grown = new Timeline(shelf, keep, now, new ArrayList<>(spans));
        for (long day : days) {
            if (!isPast(day + DAY) && !grown.holds(day)) {
                grown.spans.add(grown.newSpanAt(day));
            }
        }
        return grown.spans.subList(spans.size(), grown.spans.size());
    }

    /**
     * A clock that jumps ahead makes everything look old. So a partition expires only when newer ones also cover the
     * time to keep. They are made as time passes, and a jump adds just one.
     */
    List<Span> expired() {
        return spans.stream()
                .filter(span -> keep != null && coveredSince(span.end) >= keep.toMillis())
                .sorted(Comparator.comparingLong(Span::first))
                .toList();
    }

    private boolean isPast(long end) {
        return keep != null && end <= now - keep.toMillis();
    }

    private long coveredSince(long time) {
        return spans.stream()
                .filter(span -> span.first >= time && span.first < now)
                .mapToLong(span -> Math.min(span.end, now) - span.first)
                .sum();
    }

    /** It stops short of its neighbours, which may have been made for another retention. */
    private Span newSpanAt(long day) {
        long length = lengthAt(day);
        long first = day - day % length;
        long end = first + length;
        for (Span other : spans) {
            if (other.end <= day) {
                first = Math.max(first, other.end);
            } else {
                end = Math.min(end, other.first);
            }
        }
        return new Span(first, end);
    }

    /** Whole days and whole chunks. The far past has long spans, so no timestamps can make more than about 100. */
    private long lengthAt(long day) {
        long unit = Math.max(DAY, shelf.chunkMillis);
        long longest = (shelf == Shelf.DAYS || day < now - 2 * YEAR) ? YEAR : MONTH;
        return keep == null
                ? longest
                : Math.min(longest, Math.max(unit, keep.toMillis() / SPANS_PER_KEEP / unit * unit));
    }
}
