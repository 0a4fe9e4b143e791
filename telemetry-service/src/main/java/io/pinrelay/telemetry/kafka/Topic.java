package io.pinrelay.telemetry.kafka;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static org.apache.kafka.common.config.SaslConfigs.SASL_JAAS_CONFIG;

import io.pinrelay.core.KafkaSettings;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.kafka.client.consumer.KafkaReadStream;
import io.vertx.kafka.client.producer.KafkaWriteStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.security.JaasContext;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The history's topic, and clients for it. Making a client blocks, and throws while no server's name resolves. */
public final class Topic {
    /** In the operator's properties, for a Kafka whose topics must be named otherwise. */
    public static final String NAME_PROPERTY = "pinrelay.history.topic";

    private static final int PARTITIONS = 12;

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
    private final String cluster;

    /** @param cluster the installation's id, which keeps its messages and its processors apart from any other's */
    public Topic(KafkaSettings settings, String cluster) {
        this.cluster = cluster;
        operators = settings.properties();
        name = operators.getOrDefault(NAME_PROPERTY, "pinrelay.history");
    }

    /**
     * Tries the properties on a client of each kind, key stores and all. It waits for no server.
     *
     * @throws IllegalArgumentException with Kafka's own words for what is wrong
     */
    public void check() {
        Optional.ofNullable(operators.get(SASL_JAAS_CONFIG)).ifPresent(Topic::checkLogin);
        try {
            org.apache.kafka.common.internals.Topic.validate(name);
            new ProducerConfig(producing());
            new ConsumerConfig(consuming());
            admin().close(Duration.ZERO);
        } catch (KafkaException e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            // In a container, a broker that is down has no address either.
            if (!String.valueOf(cause.getMessage()).startsWith("No resolvable bootstrap urls")) {
                throw new IllegalArgumentException(
                        cause instanceof KafkaException ? cause.getMessage() : cause.toString(), e);
            }
        }
    }

    /** Kafka's own message would quote the words at which it stumbles, which may be a password. */
    private static void checkLogin(String jaas) {
        try {
            JaasContext.loadClientContext(Map.of(SASL_JAAS_CONFIG, new Password(jaas)));
        } catch (IllegalArgumentException | KafkaException e) {
            throw new IllegalArgumentException(
                    SASL_JAAS_CONFIG + " must be like: MODULE required username=\"NAME\" password=\"PASSWORD\";", e);
        }
    }

    String cluster() {
        return cluster;
    }

    String name() {
        return name;
    }

    /** Makes the topic, unless it exists or making topics is left to someone else. */
    Future<Void> create(Vertx vertx) {
        return succeededFuture().compose(started -> {
            // Vert.x's admin client cannot leave the replication factor to the broker.
            Admin admin = admin();
            var created = admin.createTopics(List.of(new NewTopic(name, Optional.of(PARTITIONS), Optional.empty())));
            return Future.fromCompletionStage(created.all().toCompletionStage(), vertx.getOrCreateContext())
                    .onComplete(answered -> admin.close(Duration.ZERO))
                    .recover(cause ->
                            cause instanceof TopicExistsException || cause instanceof TopicAuthorizationException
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

    private Admin admin() {
        return Admin.create(properties(Map.of(), Map.of()));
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
                        "key.deserializer",
                        bytes,
                        "value.deserializer",
                        bytes,
                        "group.id",
                        name + "." + cluster,
                        // Under the other protocol, Kafka refuses a session time-out that the client sets.
                        "group.protocol",
                        "classic",
                        "enable.auto.commit",
                        "false",
                        "auto.offset.reset",
                        "earliest",
                        "allow.auto.create.topics",
                        "false"));
    }

    private Map<String, Object> properties(Map<String, String> defaults, Map<String, String> fixed) {
        Map<String, Object> all = new HashMap<>(DEFAULTS);
        all.putAll(defaults);
        all.putAll(operators);
        all.putAll(fixed);
        return all;
    }
}
