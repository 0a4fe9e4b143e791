package io.pinrelay.node;

import io.pinrelay.core.KafkaSettings;
import io.pinrelay.core.StartFailure;
import io.pinrelay.core.storage.Database;
import io.pinrelay.node.storage.DataFolder;
import io.pinrelay.telemetry.Detour;
import io.pinrelay.telemetry.TelemetryService;
import io.pinrelay.telemetry.kafka.OnOwnThread;
import io.pinrelay.telemetry.kafka.Processor;
import io.pinrelay.telemetry.kafka.Publisher;
import io.pinrelay.telemetry.kafka.Topic;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** From the settings to the telemetry service and its Kafka processor. */
final class TelemetryWiring {
    private static final Duration PATIENT = Duration.ofSeconds(60);

    private TelemetryWiring() {}

    static @Nullable KafkaSettings kafka(SettingValues values) {
        return KafkaProperties.of(values);
    }

    static TelemetryService start(Assembly node, DataFolder folder) {
        KafkaSettings kafka = node.settings().kafka();
        Detour detour = kafka == null ? null : startDetour(node, topic(node, kafka));
        return node.deploy(
                "telemetry",
                6,
                new TelemetryService(
                        node.database(2, PATIENT),
                        node.settings().retention(),
                        folder.spool("telemetry"),
                        node.clock(),
                        detour));
    }

    static void startProcessor(Assembly process) {
        KafkaSettings kafka = process.settings().kafka();
        if (kafka == null) {
            throw new StartFailure("set " + Setting.KAFKA.variable() + " to the Kafka that the nodes use");
        }
        startProcessor(process, topic(process, kafka));
    }

    private static Detour startDetour(Assembly node, Topic topic) {
        if (node.settings().processor()) {
            startProcessor(node, topic);
        }
        Publisher publisher = new Publisher(topic);
        deploy(node, "the Kafka publisher", publisher);
        return new Detour(publisher);
    }

    private static void startProcessor(Assembly process, Topic topic) {
        Database database = process.database(1, PATIENT);
        deploy(process, "the processor", new Processor(topic, database));
    }

    private static Topic topic(Assembly process, KafkaSettings kafka) {
        Database database = process.database(1, PATIENT);
        Topic topic = new Topic(kafka, ClusterIdentity.read(database).id());
        database.close().await();
        try {
            topic.check();
        } catch (IllegalArgumentException e) {
            throw new StartFailure(Setting.KAFKA_CONFIG.variable() + ": " + e.getMessage());
        }
        return topic;
    }

    private static void deploy(Assembly process, String name, OnOwnThread verticle) {
        String deployment = verticle.deployOn(process.vertx()).await();
        process.teardown().add(name, 3, () -> process.vertx().undeploy(deployment));
    }
}
