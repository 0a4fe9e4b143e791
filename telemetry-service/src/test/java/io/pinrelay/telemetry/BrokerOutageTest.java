package io.pinrelay.telemetry;

import static io.pinrelay.testkit.Patience.await;

import io.pinrelay.testkit.TestKafka;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** It has a broker of its own to stop. */
class BrokerOutageTest extends KafkaFixture {
    @AutoClose
    private static final TestKafka BROKER = new TestKafka().start();

    BrokerOutageTest() {
        super(BROKER);
    }

    @Test
    void theBrokerIsAwayForLongerThanTheClientsWait() {
        properties.putAll(
                Map.of("request.timeout.ms", "1000", "delivery.timeout.ms", "1500", "default.api.timeout.ms", "1500"));
        Node node = startNode(NEVER);
        startProcessor("first");
        sendAMinute(node);
        assertExact();

        BROKER.stop();
        sendAMinute(node);
        await().during(Duration.ofSeconds(4)).until(() -> readingsIn("minutes") == 80);
        sendAMinute(node);
        BROKER.start();

        assertExact();
    }
}
