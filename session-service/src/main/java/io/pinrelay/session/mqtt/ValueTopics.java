package io.pinrelay.session.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinrelay.core.model.Device;
import io.pinrelay.protocol.Pin;
import io.pinrelay.session.live.LiveDevice;
import io.pinrelay.session.mqtt.wire.Publication;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Remembers the pins behind the {@code ds/NAME} topics that a client uses, so that a value allocates nothing. */
final class ValueTopics {
    static final String PREFIX = "ds/";

    private static final int BUCKETS = 32;

    static final class Known {
        final Pin pin;
        private final byte[] topic;
        private final @Nullable Known next;

        private Known(Pin pin, String topic, @Nullable Known next) {
            this.pin = pin;
            this.topic = topic.getBytes(UTF_8);
            this.next = next;
        }

        String topic() {
            return new String(topic, UTF_8);
        }
    }

    private final LiveDevice device;
    private final @Nullable Known[] buckets = new Known[BUCKETS];
    private Device model;
    private int count;

    ValueTopics(LiveDevice device) {
        this.device = device;
        model = device.model();
    }

    /** Null for any other topic. */
    @SuppressWarnings("ReferenceEquality")
    @Nullable
    Known find(Publication publication) {
        // An edit may have changed the names. A pin has several spellings, so their number is bounded here.
        if (device.model() != model || count > Pin.COUNT) {
            model = device.model();
            Arrays.fill(buckets, null);
            count = 0;
        }
        int bucket = publication.topicHash() & (BUCKETS - 1);
        for (Known known = buckets[bucket]; known != null; known = known.next) {
            if (publication.hasTopic(known.topic)) {
                return known;
            }
        }
        return learn(publication.topic(), bucket);
    }

    private @Nullable Known learn(String topic, int bucket) {
        Pin pin = topic.startsWith(PREFIX)
                ? model.pinNamed(topic.substring(PREFIX.length())).orElse(null)
                : null;
        if (pin == null) {
            return null;
        }
        count++;
        buckets[bucket] = new Known(pin, topic, buckets[bucket]);
        return buckets[bucket];
    }
}
