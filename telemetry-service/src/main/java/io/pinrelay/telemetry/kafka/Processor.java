package io.pinrelay.telemetry.kafka;

import static io.vertx.core.Future.succeededFuture;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.toMap;

import io.pinrelay.core.Trouble;
import io.pinrelay.core.storage.Database;
import io.pinrelay.telemetry.Origins;
import io.pinrelay.telemetry.OutageLog;
import io.pinrelay.telemetry.store.Transactions;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.kafka.client.consumer.KafkaReadStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Adds the shares in its partitions to the rollups, a flush at a time, and with each flush the offsets. It reads on
 * only when all that it has read is stored, so it holds one fetch at most. After any doubt, such as a failure or a
 * change of partitions, it drops what it holds and goes back to the offsets in Postgres.
 */
public final class Processor extends OnOwnThread {
    private static final Logger LOG = LoggerFactory.getLogger(Processor.class);
    private static final Duration POLL = Duration.ofMillis(500);
    private static final long RETRY_MILLIS = 1_000;
    private static final int STOP_SECONDS = 2;

    private final Topic topic;
    private final Database database;
    private final Origins origins;
    private final Offsets offsets;
    private final OutageLog failing = new OutageLog(LOG, "The processor cannot store history for now", "attempts");
    private final Trouble undecodable = new Trouble(Processor.class, "A message is set aside in telemetry.set_aside");

    /** For each of its partitions, the offset in Postgres. */
    private final Map<Integer, Long> stored = new HashMap<>();

    private @Nullable KafkaReadStream<byte[], byte[]> consumer;
    private boolean inDoubt;
    private boolean stopped;

    public Processor(Topic topic, Database database) {
        this.topic = topic;
        this.database = database;
        this.origins = new Origins(database);
        this.offsets = new Offsets(database, topic.name());
    }

    @Override
    public Future<?> start() {
        context.runOnContext(started -> work());
        return succeededFuture();
    }

    /** Leaving the group hands the partitions on at once. Without Kafka, that is not worth a wait. */
    @Override
    public Future<?> stop() {
        stopped = true;
        return consumer == null
                ? succeededFuture()
                : consumer.close().timeout(STOP_SECONDS, SECONDS).otherwiseEmpty();
    }

    private void work() {
        if (stopped) {
            return;
        }
        step().onComplete(outcome -> {
            if (stopped) {
                return;
            }
            inDoubt |= outcome.failed();
            if (outcome.succeeded() || outcome.cause() instanceof Offsets.Overtaken) {
                work();
            } else {
                failing.observe(outcome);
                vertx.setTimer(RETRY_MILLIS, timer -> work());
            }
        });
    }

    private Future<?> step() {
        KafkaReadStream<byte[], byte[]> stream = consumer;
        if (stream == null) {
            return topic.create(vertx).compose(created -> stopped ? succeededFuture() : subscribe());
        }
        if (inDoubt) {
            return rewind(stream);
        }
        // A change of partitions is announced before the poll in which it happened returns.
        return stream.poll(POLL).compose(messages -> {
            if (inDoubt || messages.isEmpty()) {
                return succeededFuture();
            }
            Promise<Void> allStored = Promise.promise();
            store(messages.iterator(), allStored);
            return allStored.future().onSuccess(done -> tellGroup(stream));
        });
    }

    private Future<Void> subscribe() {
        KafkaReadStream<byte[], byte[]> stream = topic.consumer(vertx);
        consumer = stream;
        return stream.partitionsAssignedHandler(partitions -> inDoubt = true).subscribe(Set.of(topic.name()));
    }

    private Future<?> rewind(KafkaReadStream<byte[], byte[]> stream) {
        return stream.assignment()
                .compose(partitions -> offsets.load(
                        partitions.stream().map(TopicPartition::partition).toList()))
                .compose(loaded -> {
                    stored.clear();
                    stored.putAll(loaded);
                    inDoubt = false;
                    return Future.all(loaded.entrySet().stream()
                            .map(next -> stream.seek(partition(next.getKey()), next.getValue()))
                            .toList());
                });
    }

    private void store(Iterator<ConsumerRecord<byte[], byte[]>> messages, Promise<Void> allStored) {
        if (!messages.hasNext() || stopped) {
            allStored.complete();
            return;
        }
        Flush flush = Flush.take(messages, topic.cluster());
        Map<Integer, Long> known = Map.copyOf(stored);
        Transactions.holdingLocks(
                        database,
                        transaction -> offsets.move(transaction, known, flush)
                                .compose(moved -> origins.add(transaction, flush.shares())))
                .onFailure(allStored::fail)
                .onSuccess(committed -> {
                    failing.end();
                    stored.putAll(flush.nextOffsets());
                    flush.undecodable().forEach(bad -> undecodable.report(bad.reason()));
                    store(messages, allStored);
                });
    }

    /** Only so that Kafka's own tools show the lag. No processor goes by these offsets. */
    private void tellGroup(KafkaReadStream<byte[], byte[]> stream) {
        if (!stopped) {
            stream.commit(stored.entrySet().stream()
                    .collect(toMap(next -> partition(next.getKey()), next -> new OffsetAndMetadata(next.getValue()))));
        }
    }

    private TopicPartition partition(int number) {
        return new TopicPartition(topic.name(), number);
    }
}
