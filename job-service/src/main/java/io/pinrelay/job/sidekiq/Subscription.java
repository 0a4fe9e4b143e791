package io.pinrelay.job.sidekiq;

import io.vertx.core.Future;
import io.vertx.kafka.client.consumer.KafkaReadStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A bridge's place in the consumer group. The bridge's context owns it, and makes one call at a time. */
final class Subscription {
    private static final Duration POLL = Duration.ofMillis(100);

    private final Topic topic;
    private final Consumer<Set<TopicPartition>> onRevoked;
    private @Nullable Future<KafkaReadStream<byte[], byte[]>> consumer;

    Subscription(Topic topic, Consumer<Set<TopicPartition>> onRevoked) {
        this.topic = topic;
        this.onRevoked = onRevoked;
    }

    /** Polling is what keeps the partitions. One that is assigned meanwhile may give messages that were not wanted. */
    Future<List<Reading>> poll(boolean wanted) {
        return open().compose(stream -> stream.assignment()
                        .compose(assigned -> wanted ? stream.resume(assigned) : stream.pause(assigned))
                        .compose(set -> stream.poll(wanted ? POLL : Duration.ZERO)))
                .map(messages -> {
                    List<Reading> readings = new ArrayList<>();
                    messages.forEach(message -> readings.add(Reading.of(message)));
                    return readings;
                });
    }

    Future<?> commit(Map<TopicPartition, OffsetAndMetadata> positions) {
        return open().compose(stream -> stream.commit(positions));
    }

    Future<Void> close() {
        return consumer == null || consumer.failed()
                ? Future.succeededFuture()
                : consumer.compose(KafkaReadStream::close);
    }

    private Future<KafkaReadStream<byte[], byte[]>> open() {
        if (consumer == null || consumer.failed()) {
            consumer = topic.newConsumer()
                    .compose(stream -> stream.partitionsRevokedHandler(onRevoked::accept)
                            .subscribe(Set.of(topic.name()))
                            .map(stream));
        }
        return consumer;
    }
}
