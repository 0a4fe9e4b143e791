package io.pinrelay.job.sidekiq;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class OffsetsTest {
    private static final TopicPartition ONE = new TopicPartition("jobs", 1);
    private static final TopicPartition TWO = new TopicPartition("jobs", 2);

    private final Offsets offsets = new Offsets();

    @Test
    void aCommitWaitsForTheOldestJob() {
        offsets.hold(ONE, 5, "a");
        offsets.pass(ONE, 6);
        offsets.hold(ONE, 8, "b");
        offsets.hold(ONE, 9, "c");
        offsets.finish("b");
        assertThat(offsets.committable()).isEmpty();

        offsets.finish("a");
        var positions = offsets.committable();
        assertThat(positions).isEqualTo(Map.of(ONE, new OffsetAndMetadata(9)));
        offsets.finish("c");
        assertThat(offsets.committed(positions)).containsExactly("a", "b");
        assertThat(offsets.size()).isEqualTo(1);
    }

    @Test
    void aJobThatWasPublishedTwiceFinishesBothMessages() {
        offsets.hold(ONE, 0, "a");
        offsets.hold(TWO, 3, "a");
        offsets.finish("a");
        assertThat(offsets.committable())
                .isEqualTo(Map.of(ONE, new OffsetAndMetadata(1), TWO, new OffsetAndMetadata(4)));
    }

    @Test
    void nothingIsCommittedForAPartitionThatHasMovedOn() {
        offsets.hold(ONE, 0, "a");
        offsets.hold(TWO, 0, "b");
        offsets.revoke(Set.of(ONE));
        assertThat(offsets.holds("a")).isFalse();
        assertThat(offsets.holds("b")).isTrue();

        offsets.finish("a");
        assertThat(offsets.committable()).isEmpty();
    }
}
