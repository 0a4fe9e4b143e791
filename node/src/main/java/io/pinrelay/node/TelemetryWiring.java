package io.pinrelay.node;

import io.pinrelay.core.KafkaSettings;
import io.pinrelay.core.history.Telemetry;
import io.pinrelay.node.storage.DataFolder;
import io.pinrelay.telemetry.TelemetryService;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** From the settings to the telemetry service and its Kafka processor. */
final class TelemetryWiring {
    private static final Duration PATIENT = Duration.ofSeconds(60);

    private TelemetryWiring() {}

    static @Nullable KafkaSettings kafka(SettingValues values) {
        return values.optional(Setting.KAFKA, servers -> new KafkaSettings(Map.of("bootstrap.servers", servers)));
    }

    static Telemetry start(Assembly node, DataFolder folder) {
        return node.deploy(
                "telemetry",
                6,
                new TelemetryService(node.database(2, PATIENT), node.settings().retention(), folder.spool("telemetry"), node.clock()));
    }

    static void startProcessor(Assembly process) {
        throw new UnsupportedOperationException();
    }
}
