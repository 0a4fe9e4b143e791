package io.pinrelay.session.mqtt;

import static io.netty.handler.codec.mqtt.MqttQoS.AT_LEAST_ONCE;
import static io.netty.handler.codec.mqtt.MqttQoS.AT_MOST_ONCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.handler.codec.mqtt.MqttReasonCodes.SubAck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SubscriptionsTest {
    private final Subscriptions subscriptions = new Subscriptions();

    @ParameterizedTest
    @CsvSource({
        "downlink/#, 0",
        "downlink/ds/V1, 0",
        "downlink/ds/V1/#, 0",
        "downlink/+/+, 0",
        "downlink/+, -1",
        "downlink/ds/V1/+, -1",
        "downlink/ds/V1/, -1",
        "downlink/ds/V10, -1",
        "downlink/ds/v1, -1"
    })
    void filtersMatchAsTheStandardSays(String filter, int qos) {
        assertThat(subscriptions.add(filter, AT_MOST_ONCE)).isEqualTo(SubAck.GRANTED_QOS_0);
        assertThat(subscriptions.qosOf("downlink/ds/V1")).isEqualTo(qos);
    }

    @ParameterizedTest
    @ValueSource(strings = {"downlink/ds#", "downlink/#/", "downlink/d+/V1", "downlink/++"})
    void aWildcardIsAWholeLevel(String filter) {
        assertThat(subscriptions.add(filter, AT_MOST_ONCE)).isEqualTo(SubAck.TOPIC_FILTER_INVALID);
    }

    @Test
    void theHighestQosWinsAndAFilterReplacesItself() {
        subscriptions.add("downlink/#", AT_MOST_ONCE);
        subscriptions.add("downlink/ds/+", AT_LEAST_ONCE);
        assertThat(subscriptions.qosOf("downlink/ds/V1")).isEqualTo(1);
        subscriptions.add("downlink/ds/+", AT_MOST_ONCE);
        assertThat(subscriptions.qosOf("downlink/ds/V1")).isZero();
    }

    @Test
    void theirNumberAndLengthAreBounded() {
        assertThat(subscriptions.add("downlink/" + "/".repeat(120), AT_MOST_ONCE))
                .isEqualTo(SubAck.TOPIC_FILTER_INVALID);
        for (int i = 0; i < 256; i++) {
            assertThat(subscriptions.add("downlink/ds/V" + i, AT_MOST_ONCE)).isEqualTo(SubAck.GRANTED_QOS_0);
        }
        assertThat(subscriptions.add("downlink/diag", AT_MOST_ONCE)).isEqualTo(SubAck.QUOTA_EXCEEDED);
        assertThat(subscriptions.add("downlink/ds/V0", AT_LEAST_ONCE)).isEqualTo(SubAck.GRANTED_QOS_1);
    }
}
