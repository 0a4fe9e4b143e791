package io.pinrelay.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.e2e.client.Frame;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code blynk-library} and Node-RED in a cluster. They pause for seconds before they reconnect, so all run at once. */
class RealClientsTest extends OnSharedCluster {
    private static final String NODE_RED = "Node-RED";

    private enum Way {
        AT_HOME,
        REDIRECTED,
        TUNNELLED
    }

    private record Lamp(String name, Way way, Account account, ThirdParty program) {}

    @Test
    void eachExchangesValuesByEveryWayAndCarriesOnAfterADrain(@TempDir Path folder) throws Exception {
        List<Lamp> lamps = new ArrayList<>();
        for (Way way : Way.values()) {
            Endpoint entry = way == Way.AT_HOME ? endpoint : other.endpoint();
            for (boolean tls : new boolean[] {false, true}) {
                Account account = accountFor(way);
                ThirdParty firmware = closing(Lamps.firmware(entry, tls, account.token(0), folder));
                lamps.add(new Lamp("blynk-library, TLS " + tls, way, account, firmware));
            }
            Account account = accountFor(way);
            ThirdParty flow = closing(Lamps.nodeRed(entry, way == Way.REDIRECTED, account.token(0), folder));
            lamps.add(new Lamp(NODE_RED, way, account, flow));
        }

        for (Lamp lamp : lamps) {
            expectEcho(lamp, "before");
            // Both libraries print where they connect to.
            String said = lamp.program().output();
            boolean dialledHome = Pattern.compile("\\b(" + endpoint.plainPort() + "|" + endpoint.tlsPort() + ")\\b")
                    .matcher(said)
                    .find();
            assertThat(dialledHome).as(said).isEqualTo(lamp.way() != Way.TUNNELLED);
            if (lamp.name().equals(NODE_RED)) {
                assertThat(said).as("it opens no port").contains("headless mode");
            }
        }
        drainHome();
        for (Lamp lamp : lamps) {
            lamp.account().moveTo(other.endpoint());
            expectEcho(lamp, "after");
        }
    }

    private Account accountFor(Way way) {
        Account account = account();
        if (way == Way.TUNNELLED) {
            // A token that has just been redirected is tunnelled when it comes back.
            try (Device earlier = other.endpoint().device()) {
                assertThat(earlier.request(29, account.token(0)).command()).isEqualTo(41);
            }
        }
        return account;
    }

    /** Writes until the lamp is there to answer. */
    private static void expectEcho(Lamp lamp, String value) {
        App app = lamp.account().app();
        lamp.program()
                .check(() -> await(lamp.name() + ", " + lamp.way() + ", " + value + " the drain")
                        .atMost(Duration.ofMinutes(2))
                        .until(() -> {
                            app.send(20, 2, "1-0·vw·1·" + value);
                            return app.drain().stream().map(Frame::text).anyMatch(("1-0·vw·2·lamp·" + value)::equals);
                        }));
    }
}
