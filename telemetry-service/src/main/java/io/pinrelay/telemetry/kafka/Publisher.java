package io.pinrelay.telemetry.kafka;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.pinrelay.core.Hop;
import io.pinrelay.core.Trouble;
import io.pinrelay.telemetry.Detour;
import io.pinrelay.telemetry.Shares;
import io.pinrelay.telemetry.proto.Batch;
import io.pinrelay.telemetry.proto.Share;
import io.vertx.core.Future;
import io.vertx.kafka.client.producer.KafkaWriteStream;
import java.time.Duration;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/** Puts batches on the topic, one at a time. It connects at the first, and afresh after any failure. */
public final class Publisher extends OnOwnThread implements Detour.Outlet {
    private static final Trouble TOO_LARGE =
            new Trouble(Publisher.class, "Kafka refuses a message of history, which the node will store by itself");

    private final Topic topic;
    private @Nullable KafkaWriteStream<byte[], byte[]> producer;
    private boolean stopped;

    public Publisher(Topic topic) {
        this.topic = topic;
    }

    @Override
    public Future<Void> publish(Batch batch) {
        return Hop.to(
                context,
                () -> connected()
                        .compose(stream -> Future.all(Shares.of(batch).stream()
                                .map(share -> send(stream, share))
                                .toList()))
                        .onFailure(cause -> disconnect())
                        .mapEmpty());
    }

    @Override
    public Future<?> stop() {
        stopped = true;
        disconnect();
        return succeededFuture();
    }

    private Future<KafkaWriteStream<byte[], byte[]>> connected() {
        if (producer != null) {
            return succeededFuture(producer);
        }
        return topic.create(vertx).compose(created -> {
            if (stopped) {
                return failedFuture("the node has stopped");
            }
            // Each failure is reported by its send.
            producer = topic.producer(vertx).exceptionHandler(failure -> {});
            return succeededFuture(producer);
        });
    }

    private Future<?> send(KafkaWriteStream<byte[], byte[]> stream, Share share) {
        byte[] key = Long.toString(share.getAccount()).getBytes(US_ASCII);
        byte[] value = share.toBuilder().setCluster(topic.cluster()).build().toByteArray();
        return stream.send(new ProducerRecord<>(topic.name(), key, value)).recover(cause -> {
            if (!(cause instanceof RecordTooLargeException)) {
                return failedFuture(cause);
            }
            // It would be refused for ever, and hold up all that follows.
            TOO_LARGE.report(cause);
            return succeededFuture();
        });
    }

    /** Fails the sends that are queued, each of which would otherwise wait out its own time. */
    private void disconnect() {
        if (producer != null) {
            producer.unwrap().close(Duration.ZERO);
            producer = null;
        }
    }
}
