package io.pinrelay.job.sidekiq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.pinrelay.core.KafkaSettings;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.job.intake.Admission;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.kafka.client.consumer.KafkaReadStream;
import io.vertx.kafka.client.producer.KafkaWriteStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** The topic of jobs, and its clients. Nothing is opened before it is needed, as Kafka may be down. The bridge's context owns it. */
final class Topic {
    /** The header of a message whose job has a row in the outbox, and is done once that is gone. */
    static final String FROM_OUTBOX = "pinrelay-outbox";

    private static final int PARTITIONS = 6;

    /** Less than the term of the leases on the jobs that are being sent. */
    private static final int SEND_SECONDS = 20;

    /** In the operator's properties, for installations that share a Kafka. */
    private static final String NAME_PROPERTY = "pinrelay.sidekiq.topic";

    private static final Map<String, String> DEFAULTS =
            Map.of("client.id", "pinrelay-sidekiq", "enable.metrics.push", "false", "request.timeout.ms", "10000");

    private final Vertx vertx;
    private final KafkaSettings settings;
    private final String name;
    private @Nullable Future<KafkaWriteStream<byte[], byte[]>> producer;
    private volatile @Nullable Admin creating;

    Topic(Vertx vertx, KafkaSettings settings) {
        this.vertx = vertx;
        this.settings = settings;
        name = settings.properties().getOrDefault(NAME_PROPERTY, "sidekiq_out");
    }

    String name() {
        return name;
    }

    /** The topic of the messages that were set aside. */
    String unreadable() {
        return name + "_unreadable";
    }

    /** Succeeds once the topics exist. */
    Future<KafkaWriteStream<byte[], byte[]>> open() {
        if (producer == null || producer.failed()) {
            Map<String, Object> properties =
                    properties(Map.of("max.block.ms", "2000", "buffer.memory", "8388608"), Map.of("acks", "all"));
            producer = blocking(() -> {
                create();
                // Each failure is reported by its send. Without a handler, Vert.x also logs a stack trace for each.
                return KafkaWriteStream.create(vertx, properties, new ByteArraySerializer(), new ByteArraySerializer())
                        .exceptionHandler(failure -> {});
            });
        }
        return producer;
    }

    /** An account's jobs share a partition, and so keep their order. */
    Future<?> publish(List<Job> jobs) {
        return send(
                name,
                jobs.stream()
                        .map(job -> {
                            byte[] key = Long.toString(job.getAccount()).getBytes(UTF_8);
                            var message = new ProducerRecord<>(name, key, job.toByteArray());
                            message.headers().add(FROM_OUTBOX, new byte[0]);
                            return message;
                        })
                        .toList());
    }

    /** The copies are cut to the size of a job, since Kafka might refuse a larger one for ever. */
    Future<?> setAside(List<Reading> flawed) {
        return send(
                unreadable(),
                flawed.stream()
                        .map(reading -> {
                            byte[] value = requireNonNullElse(reading.message().value(), new byte[0]);
                            var message = new ProducerRecord<byte[], byte[]>(
                                    unreadable(), Arrays.copyOf(value, Math.min(value.length, Admission.JOB_BYTES)));
                            message.headers().add("reason", reading.complaint().getBytes(UTF_8));
                            return message;
                        })
                        .toList());
    }

    private Future<?> send(String topic, List<ProducerRecord<byte[], byte[]>> messages) {
        if (messages.isEmpty()) {
            return Future.succeededFuture();
        }
        // Without the topic's metadata, each message would wait for it in turn.
        return open().compose(stream -> stream.partitionsFor(topic)
                        .compose(known ->
                                Future.all(messages.stream().map(stream::send).toList())))
                .timeout(SEND_SECONDS, SECONDS)
                .onFailure(cause -> close());
    }

    Future<KafkaReadStream<byte[], byte[]>> newConsumer() {
        Map<String, Object> properties = properties(
                Map.of(
                        "session.timeout.ms",
                        "15000",
                        "heartbeat.interval.ms",
                        "1000",
                        "max.poll.interval.ms",
                        "60000",
                        "default.api.timeout.ms",
                        "10000"),
                Map.of(
                        "group.id",
                        name + ".bridges",
                        "group.protocol",
                        "classic",
                        "enable.auto.commit",
                        "false",
                        "auto.offset.reset",
                        "earliest",
                        "allow.auto.create.topics",
                        "false",
                        "isolation.level",
                        "read_committed",
                        "max.poll.records",
                        Integer.toString(SidekiqQueue.BATCH),
                        "fetch.max.bytes",
                        Integer.toString(4 << 20)));
        return open().compose(exists -> blocking(() ->
                KafkaReadStream.create(vertx, properties, new ByteArrayDeserializer(), new ByteArrayDeserializer())));
    }

    /** The next use opens it again, and makes the topics anew if Kafka has lost them. */
    void close() {
        Admin admin = creating;
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
        if (producer != null) {
            // The stream's own close would queue behind the sends, each of which may wait for room in the buffer.
            producer.onSuccess(stream -> stream.unwrap().close(Duration.ZERO));
            producer = null;
        }
    }

    /** Blocks. It uses Kafka's own client, since Vert.x's cannot leave the number of replicas to the brokers. */
    private void create() throws ExecutionException, InterruptedException {
        Admin admin = Admin.create(properties(Map.of(), Map.of()));
        creating = admin;
        try {
            List<NewTopic> topics = List.of(
                    new NewTopic(name, Optional.of(PARTITIONS), Optional.empty()),
                    new NewTopic(unreadable(), Optional.of(1), Optional.empty()));
            for (var created : admin.createTopics(topics, new CreateTopicsOptions().timeoutMs(10_000))
                    .values()
                    .values()) {
                try {
                    created.get();
                } catch (ExecutionException e) {
                    if (!isHarmless(e.getCause())) {
                        throw e;
                    }
                }
            }
        } finally {
            creating = null;
            admin.close(Duration.ZERO);
        }
    }

    /** Where we may not create topics, the operator does. */
    private static boolean isHarmless(@Nullable Throwable refusal) {
        return refusal instanceof TopicExistsException
                || refusal instanceof AuthorizationException
                || refusal instanceof PolicyViolationException;
    }

    private <T> Future<T> blocking(Callable<T> work) {
        return vertx.executeBlocking(work, false);
    }

    /** The operator's properties go over the defaults, but not over those on which the promises rest. */
    private Map<String, Object> properties(Map<String, String> defaults, Map<String, String> fixed) {
        Map<String, Object> properties = new HashMap<>(DEFAULTS);
        properties.putAll(defaults);
        properties.putAll(settings.properties());
        properties.putAll(fixed);
        return properties;
    }
}
