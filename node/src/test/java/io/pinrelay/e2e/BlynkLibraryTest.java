package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.onPin;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.e2e.client.Json;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real firmware: the npm package {@code blynk-library}, unmodified, running {@code firmware.js}. */
class BlynkLibraryTest extends OnSharedNode {
    @ParameterizedTest(name = "TLS: {0}")
    @ValueSource(booleans = {false, true})
    void itSyncsWritesAndIsPolled(boolean tls, @TempDir Path folder) throws Exception {
        Account account = account(onPin("BUTTON", 1, "V1"), onPin("BUTTON", 2, "D13"));
        App app = account.app();
        app.request(20, "1-0·vw·1·set while offline", 7);

        try (ThirdParty firmware = Lamps.firmware(endpoint, tls, account.token(0), folder)) {
            firmware.check(() -> exchangeValues(app));
        }
        app.expect(71, 0, "1-0");
    }

    private void exchangeValues(App app) {
        app.expect(4, 1, "1-0");
        expectWrite(app, "1-0·vw·2·lamp·set while offline");
        assertThat(app.json(50, "1·0").get("hardwareInfo").properties())
                .containsAll(Json.object("blynkVersion: '0.5.4', boardType: 'js', buffIn: 4096")
                        .properties());

        for (String value : List.of("1", "255·128·0", "Grüße ☀", "x".repeat(4000))) {
            app.send(20, 2, "1-0·vw·1·" + value);
            expectWrite(app, "1-0·vw·2·lamp·" + value);
        }

        app.ok(33, "1·" + onPin("GAUGE", 3, "V3", "frequency: 60000"));
        node.advanceSeconds(1);
        expectWrite(app, "1-0·vw·3·21.5");
    }

    /** The library picks the ids. */
    private static void expectWrite(App app, String body) {
        Frame frame = app.receive();
        assertThat(frame).isEqualTo(Frame.of(20, frame.id(), body));
    }
}
