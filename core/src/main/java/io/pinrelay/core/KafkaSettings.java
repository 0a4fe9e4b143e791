package io.pinrelay.core;

import java.util.Map;

/** What every Kafka client of a process is configured with: the servers, and the operator's TLS and SASL. */
public record KafkaSettings(Map<String, String> properties) {
    /** Leaves the passwords out. */
    @Override
    public String toString() {
        return properties.getOrDefault("bootstrap.servers", "");
    }
}
