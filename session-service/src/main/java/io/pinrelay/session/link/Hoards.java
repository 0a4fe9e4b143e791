package io.pinrelay.session.link;

import io.netty.channel.Channel;
import io.pinrelay.core.Trouble;
import io.pinrelay.session.live.Ending;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * Bounds what one loop's connections hold together. Each has its own limits, but a few hundred that stop reading, or stop
 * in the middle of a frame, would fill a small heap within those. Past the bound, those that hold the most are closed.
 */
public final class Hoards {
    private static final Trouble FULL = new Trouble(Hoards.class, "Closed the connections that held the most memory");

    private record Hoard(Watched connection, long bytes) {}

    private final long limit;
    private final List<Set<Watched>> connections;
    private long movedSinceCount;

    Hoards(long limit, List<Set<Watched>> connections) {
        this.limit = limit;
        this.connections = connections;
    }

    /** What is unsent or gathered in the pipeline. */
    public static long heldIn(Channel channel) {
        if (!channel.isActive()) {
            return 0;
        }
        long unsent = channel.isWritable()
                ? channel.config().getWriteBufferHighWaterMark() - channel.bytesBeforeUnwritable()
                : channel.config().getWriteBufferLowWaterMark() + channel.bytesBeforeWritable();
        Gatherer gatherer = channel.pipeline().get(Gatherer.class);
        return Math.max(unsent, 0) + (gatherer == null ? 0 : gatherer.gatheredBytes());
    }

    /** Bytes were read or written. Only so can hoards grow, so they are counted each time that enough has passed. */
    public void moved(int bytes) {
        movedSinceCount += bytes;
        if (movedSinceCount > limit / 4) {
            movedSinceCount = 0;
            trim();
        }
    }

    private void trim() {
        List<Hoard> hoards = new ArrayList<>();
        long total = 0;
        for (Set<Watched> some : connections) {
            for (Watched connection : some) {
                long bytes = connection.heldBytes();
                if (bytes > 0) {
                    hoards.add(new Hoard(connection, bytes));
                    total += bytes;
                }
            }
        }
        if (total <= limit) {
            return;
        }
        FULL.report("%,d kB were unsent or partly received".formatted(total / 1000));
        hoards.sort(Comparator.comparingLong(Hoard::bytes));
        while (total > limit) {
            Hoard largest = hoards.removeLast();
            total -= largest.bytes();
            largest.connection().abort(Ending.MEMORY_SHORT);
        }
    }
}
