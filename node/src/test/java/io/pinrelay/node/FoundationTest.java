package io.pinrelay.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Vertx;
import io.vertx.core.net.OpenSSLEngineOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class FoundationTest {
    /** Without them everything still works, only slower, so no other test would notice. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void usesEpollAndBoringSsl() {
        Vertx vertx = Foundation.newVertx();
        try {
            assertThat(vertx.isNativeTransportEnabled()).isTrue();
            assertThat(OpenSSLEngineOptions.isAvailable()).isTrue();
        } finally {
            vertx.close().await();
        }
    }
}
