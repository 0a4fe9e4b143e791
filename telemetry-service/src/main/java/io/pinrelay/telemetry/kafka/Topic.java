package io.pinrelay.telemetry.kafka;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import io.pinrelay.core.KafkaSettings;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.kafka.admin.KafkaAdminClient;
import io.vertx.kafka.admin.NewTopic;
import io.vertx.kafka.client.consumer.KafkaReadStream;
import io.vertx.kafka.client.producer.KafkaWriteStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.AdminClient;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The history's topic, and clients for it. Making a client blocks, and throws while no server's name resolves. */
public final class Topic {
    /** In the operator's properties, for installations that share a Kafka. */
    public static final String NAME_PROPERTY = "pinrelay.history.topic";

    private static final int PARTITIONS = 12;
    private static final short BROKERS_DEFAULT = -1;

    /** The operator's properties go before these. Nothing is lost by giving up early, since the spool has it all. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "client.id", "pinrelay",
            "enable.metrics.push", "false",
            "metadata.max.age.ms", "30000",
            "request.timeout.ms", "10000",
            "max.block.ms", "5000",
            "buffer.memory", "8388608",
            "max.poll.interval.ms", "60000",
            "session.timeout.ms", "15000");

    /** The broker gathers a flush: it answers when it has enough, or has waited long enough. */
    private static final Map<String, String> FETCHING = Map.of(
            "fetch.min.bytes", "65536",
            "fetch.max.wait.ms", "250",
            "fetch.max.bytes", "2097152",
            "max.poll.records", "5000");

    private final Map<String, String> operators;
    private final String name;

    public Topic(KafkaSettings settings) {
        operators = settings.properties();
        name = operators.getOrDefault(NAME_PROPERTY, "pinrelay.history");
    }

    /**
     * Tries the properties on a client of each kind, key stores and all. It waits for no server.
     *
     * @throws IllegalArgumentException with Kafka's own words for what is wrong
     */
    public void check() {
        try {
            org.apache.kafka.common.internals.Topic.validate(name);
            new ProducerConfig(producing());
            new ConsumerConfig(consuming());
            AdminClient.create(properties(Map.of(), Map.of())).close(Duration.ZERO);
        } catch (KafkaException e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            // In a container, a broker that is down has no address either.
            if (!String.valueOf(cause.getMessage()).startsWith("No resolvable bootstrap urls")) {
                throw new IllegalArgumentException(cause instanceof KafkaException ? cause.getMessage() : cause.toString(), e);
            }
        }
    }

    String name() {
        return name;
    }

    /** Makes the topic, unless it exists or making topics is left to someone else. */
    Future<Void> create(Vertx vertx) {
        return succeededFuture().compose(started -> {
            AdminClient admin = AdminClient.create(properties(Map.of(), Map.of()));
            return KafkaAdminClient.create(vertx, admin)
                    .createTopics(List.of(new NewTopic(name, PARTITIONS, BROKERS_DEFAULT)))
                    .onComplete(answered -> admin.close(Duration.ZERO))
                    .recover(cause -> cause instanceof TopicExistsException || cause instanceof TopicAuthorizationException
                            ? succeededFuture()
                            : failedFuture(cause));
        });
    }

    KafkaWriteStream<byte[], byte[]> producer(Vertx vertx) {
        return KafkaWriteStream.create(vertx, producing());
    }

    KafkaReadStream<byte[], byte[]> consumer(Vertx vertx) {
        return KafkaReadStream.create(vertx, consuming());
    }

    private Map<String, Object> producing() {
        String bytes = ByteArraySerializer.class.getName();
        return properties(Map.of(), Map.of("key.serializer", bytes, "value.serializer", bytes));
    }

    private Map<String, Object> consuming() {
        String bytes = ByteArrayDeserializer.class.getName();
        return properties(
                FETCHING,
                Map.of(
                        "key.deserializer", bytes,
                        "value.deserializer", bytes,
                        "group.id", name + ".processors",
                        "enable.auto.commit", "false",
                        "auto.offset.reset", "earliest",
                        "allow.auto.create.topics", "false"));
    }

    private Map<String, Object> properties(Map<String, String> defaults, Map<String, String> fixed) {
        Map<String, Object> all = new HashMap<>(DEFAULTS);
        all.putAll(defaults);
        all.putAll(operators);
        all.putAll(fixed);
        return all;
    }
}
