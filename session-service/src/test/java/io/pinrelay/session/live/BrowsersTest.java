package io.pinrelay.session.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Future;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class BrowsersTest {
    @Test
    void aClockThatIsSetBackDoesNotPutOffTheCheckOfLogins() {
        Peer onlyAKey = (Peer) Proxy.newProxyInstance(
                Peer.class.getClassLoader(),
                new Class<?>[] {Peer.class},
                (_, method, arguments) -> method.invoke(this, arguments));
        AtomicInteger checks = new AtomicInteger();
        Browsers browsers = new Browsers();
        browsers.add(onlyAKey, () -> Future.succeededFuture(checks.incrementAndGet()));
        long noon = Duration.ofHours(12).toMillis();

        browsers.tick(noon);
        browsers.tick(noon + 1);
        assertThat(checks).hasValue(1);

        browsers.tick(noon / 2);
        assertThat(checks).hasValue(2);
    }
}
