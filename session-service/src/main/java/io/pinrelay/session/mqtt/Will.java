package io.pinrelay.session.mqtt;

import io.pinrelay.session.live.Ending;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a client wants published in its name if it goes without a goodbye. */
final class Will {
    /** Where the relay ends a connection for reasons of its own, nothing has happened to the device. */
    private static final Set<Ending> OCCASIONS = EnumSet.of(
            Ending.CLOSED_BY_CLIENT,
            Ending.CONNECTION_LOST,
            Ending.HEARTBEAT_MISSED,
            Ending.FRAME_TOO_BIG,
            Ending.BAD_FRAME,
            Ending.SLOW_READER,
            Ending.MEMORY_SHORT,
            Ending.TOO_MANY_CONNECTIONS);

    final String topic;
    final byte[] payload;

    Will(String topic, byte[] payload) {
        this.topic = topic;
        this.payload = payload;
    }

    static boolean isDue(Ending why) {
        return OCCASIONS.contains(why);
    }

    boolean saysTheSameAs(@Nullable Will other) {
        return other != null && topic.equals(other.topic) && Arrays.equals(payload, other.payload);
    }
}
