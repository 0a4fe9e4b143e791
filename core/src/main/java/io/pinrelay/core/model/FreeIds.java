package io.pinrelay.core.model;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Chooses ids for clients that leave it to the node. */
public final class FreeIds {
    private FreeIds() {}

    public static long dashboard(Stream<Dashboard> others) {
        return next(others.mapToLong(Dashboard::id), 1, Integer.MAX_VALUE);
    }

    public static long device(Dashboard dashboard) {
        return next(dashboard.devices().stream().mapToLong(Device::id), 0, Target.FIRST_TAG_ID - 1);
    }

    public static long tag(Dashboard dashboard) {
        return next(dashboard.tags().stream().mapToLong(Tag::id), Target.FIRST_TAG_ID, Target.FIRST_SELECTOR_ID - 1);
    }

    public static long widget(Dashboard dashboard) {
        return next(dashboard.widgets().stream().mapToLong(Widget::id), 1, Target.FIRST_SELECTOR_ID - 1);
    }

    public static long selector(Dashboard dashboard) {
        return next(dashboard.widgets().stream().mapToLong(Widget::id), Target.FIRST_SELECTOR_ID, Integer.MAX_VALUE);
    }

    /** Gaps come last, since widgets may still be aimed at what was deleted. */
    private static long next(LongStream ids, long first, long last) {
        Set<Long> taken = ids.filter(id -> id >= first && id <= last).boxed().collect(Collectors.toSet());
        long above = taken.stream().mapToLong(id -> id + 1).max().orElse(first);
        return above <= last
                ? above
                : LongStream.range(first, last)
                        .filter(id -> !taken.contains(id))
                        .findFirst()
                        .orElseThrow();
    }
}
