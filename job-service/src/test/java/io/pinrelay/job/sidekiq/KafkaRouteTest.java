package io.pinrelay.job.sidekiq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.KafkaSettings;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.job.store.Leased;
import io.pinrelay.testkit.TestKafka;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The tests share a broker, on which each has topics of its own. */
class KafkaRouteTest extends BridgeContract {
    @AutoClose
    private static final TestKafka KAFKA = new TestKafka().start();

    private static final Map<String, Object> CLIENT = Map.of("bootstrap.servers", KAFKA.servers());
    private static final String USUAL_TOPIC = "sidekiq_out";

    private String topic = "jobs-" + UUID.randomUUID();

    @Override
    KafkaSettings kafka() {
        return topic.equals(USUAL_TOPIC)
                ? KAFKA.settings()
                : new KafkaSettings(Map.of("bootstrap.servers", KAFKA.servers(), "pinrelay.sidekiq.topic", topic));
    }

    @Test
    void commitsOnlyBehindWhatWasTaken() throws Exception {
        String bridge = startAndCatchUp();
        List<Job> jobs = jobs(3);
        long first = publish(jobs.stream().map(Job::toByteArray).toList());
        awaitLength(3);
        take(1);
        await().until(() -> committed() == first + 1);

        stop(bridge);
        assertThat(committed()).isEqualTo(first + 1);
        redis.command("flushall");
        start();
        awaitLength(2);
        assertThat(take(2)).isEqualTo(ids(jobs.subList(1, 3)));
        await().until(() -> committed() == first + 3);
        assertThat(postgres.number("select sum(times) from job.log where outcome = 'HANDED_OFF'"))
                .as("these and the probe")
                .isEqualTo(4);
    }

    @Test
    void messagesThatCannotGoNowHoldUpNothing() throws Exception {
        topic = USUAL_TOPIC;
        kinds = Set.of(Job.WorkCase.PUSH);
        startAndCatchUp();
        Job distant = job().setNotBefore(now + Duration.ofDays(30).toMillis()).build();
        Job builtIn = job().setMail(Job.Mail.getDefaultInstance()).build();
        long first = publish(List.of(
                "{\"class\":\"NotProtobuf\"}".getBytes(UTF_8),
                job().setId("12").build().toByteArray(),
                job().clearWork().build().toByteArray(),
                distant.toByteArray(),
                builtIn.toByteArray()));

        await().until(() -> committed() == first + 5);
        assertThat(length()).isZero();
        assertThat(setAside(3))
                .containsExactly(
                        "partition 0, offset " + first + ": it is not a protobuf Job",
                        "partition 0, offset " + (first + 1) + ": its id is not 24 lower-case hex digits",
                        "partition 0, offset " + (first + 2) + ": it has no work of a known kind");
        assertThat(lease(Set.of(Job.WorkCase.MAIL))).containsExactly(builtIn);

        now = distant.getNotBefore();
        awaitLength(1);
        assertThat(take(9)).containsExactly(distant.getId());
    }

    @Test
    void switchingKafkaOffAndOnStrandsAndRepeatsNothing() {
        maxQueue = 10;
        List<Job> jobs = add(jobs(50));
        String bridge = start();
        awaitLength(10);
        awaitPublished();
        stop(bridge);

        new Published(database, clock).recallExcept(Set.of()).await();
        bridge = start(null);
        assertThat(drain()).containsExactlyInAnyOrderElementsOf(ids(jobs));
        stop(bridge);

        startAndCatchUp();
    }

    @Test
    void aBuiltInWorkerGetsWhatWasPublishedForSidekiq() {
        redis.kill();
        List<Job> jobs = add(jobs(3));
        String bridge = start();
        awaitPublished();
        stop(bridge);

        Published published = new Published(database, clock);
        published.recallExcept(kinds).await();
        assertThat(lease(kinds)).isEmpty();
        published.recallExcept(Set.of(Job.WorkCase.SMS)).await();
        assertThat(lease(kinds)).isEqualTo(jobs);
    }

    @Test
    void aJobThatKafkaHasLostIsPublishedAgain() {
        List<Job> jobs = add(jobs(2));
        List<Long> keys = outbox.lease(UUID.randomUUID(), kinds, 9, Claims.TERM, Duration.ZERO).await().stream()
                .map(Leased::key)
                .toList();
        new Published(database, clock).mark(keys).await();
        startAndCatchUp();

        now = clock.instant().plus(Published.PUT_OFF).toEpochMilli();
        assertThat(drain()).isEqualTo(ids(jobs));
    }

    @Test
    void waitsOutKafka() {
        try (TestKafka own = new TestKafka().start()) {
            List<Job> before = add(jobs(3));
            String bridge = start(own.settings());
            awaitLength(3);

            own.stop();
            assertThat(drain()).isEqualTo(ids(before));
            List<Job> meanwhile = add(jobs(3));
            await().until(() -> postgres.number("select count(holder) from job.outbox") == 3);

            own.start();
            assertThat(drain()).isEqualTo(ids(meanwhile));
            stop(bridge);
        }
    }

    /** Starts a bridge, and sees that one new job is all that it hands over. */
    private String startAndCatchUp() {
        String bridge = start();
        List<Job> probe = add(jobs(1));
        await().until(() -> length() > 0);
        assertThat(take(99)).isEqualTo(ids(probe));
        await().until(() -> redis.number("zcard", LEDGER) == 0);
        return bridge;
    }

    private void awaitPublished() {
        await().until(() -> postgres.number("select min(due_at) from job.outbox") > now);
    }

    private List<Job> lease(Set<Job.WorkCase> which) {
        return outbox.lease(UUID.randomUUID(), which, 99, Claims.TERM, Duration.ZERO).await().stream()
                .map(Leased::job)
                .toList();
    }

    /** As another program would, on the first partition. Gives the first offset. */
    private long publish(List<byte[]> values) throws Exception {
        List<Long> offsets = new ArrayList<>();
        try (var producer = new KafkaProducer<>(CLIENT, new ByteArraySerializer(), new ByteArraySerializer())) {
            for (byte[] value : values) {
                offsets.add(producer.send(new ProducerRecord<>(topic, 0, null, value))
                        .get()
                        .offset());
            }
        }
        return offsets.get(0);
    }

    private long committed() throws Exception {
        try (Admin admin = KAFKA.admin()) {
            var position = admin.listConsumerGroupOffsets(topic + ".bridges")
                    .partitionsToOffsetAndMetadata()
                    .get()
                    .get(new TopicPartition(topic, 0));
            return position == null ? 0 : position.offset();
        }
    }

    private List<String> setAside(int count) {
        List<String> reasons = new ArrayList<>();
        try (var consumer = new KafkaConsumer<>(CLIENT, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(List.of(new TopicPartition(topic + "_unreadable", 0)));
            consumer.seekToBeginning(List.of());
            await().pollInSameThread().until(() -> {
                consumer.poll(Duration.ofMillis(100))
                        .forEach(message -> reasons.add(new String(
                                message.headers().lastHeader("reason").value(), UTF_8)));
                return reasons.size() >= count;
            });
        }
        return reasons;
    }
}
