package io.pinrelay.telemetry;

import static io.pinrelay.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.KafkaSettings;
import io.pinrelay.core.history.Retention;
import io.pinrelay.core.storage.Database;
import io.pinrelay.telemetry.kafka.Processor;
import io.pinrelay.telemetry.kafka.Publisher;
import io.pinrelay.telemetry.kafka.Topic;
import io.pinrelay.testkit.TestKafka;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A real broker, and a topic for each test. Its nodes never store by themselves, so what arrives came through Kafka. */
abstract class KafkaFixture extends ServiceFixture {

    static final Duration NEVER = Duration.ofHours(1);

    final String topicName = "history-" + UUID.randomUUID();
    final Map<String, String> properties =
            new HashMap<>(Map.of(Topic.NAME_PROPERTY, topicName, "heartbeat.interval.ms", "200"));
    String cluster = UUID.randomUUID().toString();
    long sent;
    long total;

    KafkaFixture(TestKafka broker) {
        properties.put("bootstrap.servers", broker.servers());
    }

    Topic topic() {
        return new Topic(new KafkaSettings(Map.copyOf(properties)), cluster);
    }

    Node startNode(Duration resendAfter) {
        Publisher publisher = new Publisher(topic());
        done(publisher.deployOn(vertx));
        Detour detour = new Detour(publisher, NEVER, resendAfter, NEVER);
        return new Node(new TelemetryService(database, Retention.FOREVER, spool, this::instant, detour));
    }

    /** It logs in to Postgres under this name. Returns its deployment. */
    String startProcessor(String name) {
        Database own = new Database(vertx, postgres.optionsFor(name), 1, Duration.ofSeconds(60));
        return done(new Processor(topic(), own).deployOn(vertx));
    }

    /** Two readings of one pin in each of 40 accounts, and then the minute ends. */
    void sendAMinute(Node node) {
        node.onLoop(() -> {
            for (long account = 1; account <= 40; account++) {
                for (int reading = 0; reading < 2; reading++) {
                    node.series(account << 10).record((double) ++sent, now);
                    total += sent;
                }
            }
        });
        advance(MINUTE);
    }

    /** Waits until the node has seen all arrive, and then each table must hold each reading once. */
    void assertExact() {
        await().until(() ->
                readingsIn("minutes") >= sent && postgres.number("SELECT count(*) FROM telemetry.receipts") == 0);
        for (String table : List.of("minutes", "hours", "days")) {
            assertThat(readingsIn(table)).isEqualTo(sent);
            assertThat(postgres.number("SELECT sum(sum)::bigint FROM telemetry." + table))
                    .isEqualTo(total);
        }
    }
}
