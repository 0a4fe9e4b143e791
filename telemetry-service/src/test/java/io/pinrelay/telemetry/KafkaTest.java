package io.pinrelay.telemetry;

import static io.pinrelay.testkit.Patience.await;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.telemetry.proto.Share;
import io.pinrelay.testkit.TestKafka;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Whatever becomes of the processors, the topic or Postgres, each reading is stored once. */
class KafkaTest extends KafkaFixture {
    @AutoClose
    private static final TestKafka KAFKA = new TestKafka().start();

    private static final Map<String, Object> SERVERS = Map.of("bootstrap.servers", KAFKA.servers());

    private final Admin admin = KAFKA.admin();

    KafkaTest() {
        super(KAFKA);
        // A node that gives up on a slow broker publishes its batch again, and these tests count the messages.
        properties.putAll(Map.of("max.block.ms", "60000", "request.timeout.ms", "60000"));
    }

    @AfterEach
    void closeAdmin() {
        admin.close(Duration.ZERO);
    }

    @Test
    void othersCanReadTheTopicAndCopiesChangeNothing() throws Exception {
        startProcessor("first");
        sendAMinute(startNode(NEVER));
        assertExact();

        List<ConsumerRecord<byte[], byte[]>> messages = readTopic(40);
        for (var message : messages) {
            Share share = Share.parseFrom(message.value());
            assertThat(new String(message.key(), US_ASCII)).isEqualTo("" + share.getAccount());
            assertThat(share.getRows().getSeriesDeltaList()).containsExactly(share.getAccount() << 10);
            assertThat(share.getRows().getCountList()).containsExactly(2L);
        }
        assertThat(messages.stream().map(ConsumerRecord::partition).distinct()).hasSizeGreaterThan(6);

        produce(messages.stream().map(ConsumerRecord::value).toArray(byte[][]::new));
        await().until(() -> storedOffsets() == 80);
        assertExact();
    }

    @Test
    void anUndecodableMessageIsSetAsideAndThePartitionGoesOn() throws Exception {
        createTopic(1, Map.of());
        produce("not protobuf".getBytes(US_ASCII), null, new byte[100_000]);
        startProcessor("first");

        sendAMinute(startNode(NEVER));

        assertExact();
        assertThat(postgres.number("SELECT set_aside FROM telemetry.offsets")).isEqualTo(3);
        assertThat(postgres.number("SELECT \"offset\" FROM telemetry.set_aside WHERE value = 'not protobuf'"))
                .isZero();
        assertThat(postgres.number("SELECT max(length(value)) FROM telemetry.set_aside"))
                .isEqualTo(16_384);
    }

    @Test
    void aRestoredCopyTakesNeitherTheMessagesNorThePartitionsOfItsOriginal() {
        String original = cluster;
        sendAMinute(startNode(NEVER));

        cluster = UUID.randomUUID().toString();
        startProcessor("copy");
        await().until(() -> storedOffsets() == 40);
        assertThat(readingsIn("minutes")).isZero();

        // The two would have a database each.
        postgres.execute("DELETE FROM telemetry.offsets");
        cluster = original;
        startProcessor("original");
        assertExact();
        await().until(() -> partitionsOfEach().equals(List.of(12)));
    }

    @Test
    void aProcessorIsAddedAndTheFirstDiesInTheMiddleOfAFlush() {
        Node node = startNode(NEVER);
        String first = startProcessor("first");
        sendAMinute(node);
        assertExact();
        startProcessor("second");
        sendAMinute(node);
        await().ignoreExceptions().until(() -> partitionsOfEach().equals(List.of(6, 6)));
        assertExact();

        holdingCommits(() -> {
            sendAMinute(node);
            await().until(() -> heldCommits() == 2);
            postgres.cutOff("first");
            done(vertx.undeploy(first));
        });

        assertExact();
    }

    @Test
    void aProcessorThatLostItsPartitionsCommitsLate() {
        properties.put("max.poll.interval.ms", "2000");
        Node node = startNode(NEVER);
        startProcessor("zombie");
        holdingCommits(() -> {
            sendAMinute(node);
            await().until(() -> heldCommits() == 1);
            await().ignoreExceptions().until(() -> partitionsOfEach().isEmpty());
            properties.remove("max.poll.interval.ms");
            startProcessor("heir");
            await().until(
                            () -> 1
                                    == postgres.number(
                                            "SELECT count(*) FROM pg_stat_activity WHERE usename LIKE '%heir' AND wait_event_type = 'Lock'"));
        });
        sendAMinute(node);

        assertExact();
        assertThat(storedOffsets()).isEqualTo(80);
    }

    @Test
    void postgresIsAwayForSeveralFlushes() {
        Node node = startNode(NEVER);
        startProcessor("first");
        sendAMinute(node);
        assertExact();

        postgres.goDown();
        for (int minute = 2; minute <= 4; minute++) {
            sendAMinute(node);
            long messages = 40L * minute;
            await().until(() -> endOffsets() == messages);
        }
        postgres.comeBack();

        assertExact();
    }

    @Test
    void theTopicIsDeletedWithMessagesInItAndLaterGainsPartitions() throws Exception {
        properties.putAll(Map.of(
                "metadata.max.age.ms",
                "500",
                "max.block.ms",
                "5000",
                "request.timeout.ms",
                "2000",
                "delivery.timeout.ms",
                "2500"));
        Node node = startNode(Duration.ofSeconds(1));
        String first = startProcessor("first");
        sendAMinute(node);
        assertExact();
        done(vertx.undeploy(first));
        long before = endOffsets();
        sendAMinute(node);
        await().until(() -> endOffsets() >= before + 40);

        admin.deleteTopics(List.of(topicName)).all().get();
        startProcessor("second");
        sendAMinute(node);
        assertExact();

        admin.createPartitions(Map.of(topicName, NewPartitions.increaseTo(15)))
                .all()
                .get();
        await().until(() -> partitionsOfEach().equals(List.of(15)));
        sendAMinute(node);
        assertExact();
    }

    @Test
    void aMessageThatIsTooLargeForTheTopicHoldsUpNoOther() throws Exception {
        createTopic(1, Map.of("max.message.bytes", "20000"));
        Node node = startNode(NEVER);
        startProcessor("first");
        node.onLoop(() -> {
            for (int minute = 1; minute <= 3_000; minute++) {
                node.series(99L << 10).record(0, now - minute * MINUTE);
            }
        });
        sendAMinute(node);
        await().until(() -> readingsIn("minutes") == 80);
        sendAMinute(node);
        await().until(() -> readingsIn("minutes") == 160);

        node.stop();

        sent += 3_000;
        assertExact();
    }

    /** A flush then waits with everything written, but for its commit. */
    private void holdingCommits(Runnable meanwhile) {
        postgres.execute("""
                CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS
                    'BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN NULL; END';
                CREATE CONSTRAINT TRIGGER at_commit AFTER UPDATE ON telemetry.offsets
                    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION dawdle()""");
        postgres.holding("SELECT pg_advisory_xact_lock(1)", meanwhile);
    }

    private long heldCommits() {
        return postgres.number("SELECT count(*) FROM pg_locks JOIN pg_database ON oid = database"
                + " WHERE datname = current_database() AND locktype = 'advisory' AND objid = 1 AND NOT granted");
    }

    private long storedOffsets() {
        return postgres.number("SELECT sum(next_offset) FROM telemetry.offsets");
    }

    private long endOffsets() throws Exception {
        var ends = admin.listOffsets(
                partitions().stream().collect(toMap(partition -> partition, partition -> OffsetSpec.latest())));
        return ends.all().get().values().stream().mapToLong(end -> end.offset()).sum();
    }

    private List<TopicPartition> partitions() throws Exception {
        return admin.describeTopics(List.of(topicName)).allTopicNames().get().get(topicName).partitions().stream()
                .map(info -> new TopicPartition(topicName, info.partition()))
                .toList();
    }

    private List<Integer> partitionsOfEach() throws Exception {
        String group = topicName + "." + cluster;
        return admin.describeConsumerGroups(List.of(group)).all().get().get(group).members().stream()
                .map(MemberDescription::assignment)
                .map(assignment -> assignment.topicPartitions().size())
                .toList();
    }

    private void createTopic(int partitions, Map<String, String> settings) throws Exception {
        admin.createTopics(List.of(new NewTopic(topicName, partitions, (short) 1).configs(settings)))
                .all()
                .get();
    }

    private void produce(byte[]... values) throws Exception {
        try (var producer = new KafkaProducer<>(SERVERS, new ByteArraySerializer(), new ByteArraySerializer())) {
            for (byte[] value : values) {
                producer.send(new ProducerRecord<>(topicName, value)).get();
            }
        }
    }

    private List<ConsumerRecord<byte[], byte[]>> readTopic(int count) throws Exception {
        List<ConsumerRecord<byte[], byte[]>> messages = new ArrayList<>();
        try (var consumer = new KafkaConsumer<>(SERVERS, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(partitions());
            consumer.seekToBeginning(partitions());
            await().pollInSameThread().until(() -> {
                consumer.poll(Duration.ofMillis(100)).forEach(messages::add);
                return messages.size() == count;
            });
        }
        return messages;
    }
}
