package io.pinrelay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Json;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LivenessTest extends OnSharedNode {
    /** A board that loses power sends no FIN: its socket just falls silent. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            ,                                     23
            ver·0.5.4·buff-in·4096,               23
            ver·0.6.1·h-beat·0,                   23
            ver·0.6.1·h-beat·-5,                  23
            ver·0.6.1·h-beat·7,                   17
            ver·1.0.0·h-beat·50·,                 115
            mcu·0.1.0·blynk·1.3.2·h-beat·45,      104
            ncp·0.6.3·fw-type·TMPL1·h-beat·40,    92
            """)
    void aSilentDeviceGoesOfflineWhenItsHeartbeatRunsOut(String info, int limitSeconds) {
        Account account = account();
        App app = account.app();
        Device device = account.device(0);
        if (info != null) {
            device.ok(17, info);
        }
        // Its going shows that the node has looked at this account since the clock moved.
        Device witness = account.device(1);
        witness.ok(17, "h-beat·1");

        node.advance(Duration.ofSeconds(limitSeconds).minusMillis(500));
        app.expect(71, 0, "1-1");
        assertThat(status(app)).isEqualTo("ONLINE");

        node.advanceSeconds(1);
        device.expectClosed();
        app.expect(71, 0, "1-0");
        assertThat(status(app)).isEqualTo("OFFLINE");
    }

    @Test
    void theLimitIsTheSameOverTls() {
        Device device = closing(endpoint.tlsDevice()).login(account().token(0));
        node.pass(Duration.ofSeconds(22));
        device.expectNothing();
        node.advanceSeconds(24);
        device.expectClosed();
    }

    @Test
    void anyInboundFrameKeepsADeviceOnline() {
        Account account = account();
        Device device = account.device(0);
        for (int i = 0; i < 3; i++) {
            node.pass(Duration.ofSeconds(20));
            device.send(20, 2, "vw·1·" + i);
            account.app().expect(20, 2, "1-0·vw·1·" + i);
        }
        device.expectNothing();
    }

    @Test
    void outboundFramesDoNot() {
        Account account = account();
        Device device = account.device(0);
        node.pass(Duration.ofSeconds(20));
        account.app().send(20, 2, "1-0·vw·1·5");
        device.expect(20, 2, "vw·1·5");
        node.advanceSeconds(4);
        device.expectClosed();
    }

    @Test
    void aDeviceThatReconnectsBeforeItsOldSocketClosesStaysOnline() {
        Account account = account();
        Device old = account.device(0);
        Device current = account.device(0);
        old.hangUp();
        expectOnlineUntilItLeaves(account.app(), current);
    }

    @Test
    void aDeviceThatReconnectsBeforeItsOldSocketTimesOutStaysOnline() {
        Account account = account();
        Device old = account.device(0);
        node.pass(Duration.ofSeconds(15));
        Device current = account.device(0);
        node.advanceSeconds(9);
        old.expectClosed();
        expectOnlineUntilItLeaves(account.app(), current);
    }

    @Test
    void anAppIsClosedAfterFiveSilentMinutes() {
        App app = account().app();
        node.pass(Duration.ofSeconds(299));
        app.expectNothing();
        node.advanceSeconds(301);
        app.expectClosed();
    }

    @Test
    void theLoginDeadlineCountsFromConnectingWhateverIsSent() {
        account();
        Device device = closing(endpoint.device());
        App app = closing(endpoint.app());
        for (int seconds : new int[] {9, 2}) {
            device.request(29, "A".repeat(32), 9);
            app.ask(40, "nobody@example.com·Blynk");
            node.advanceSeconds(seconds);
        }
        device.expectClosed();
        app.expectClosed();
    }

    @Test
    void infoIsKeptAndUnknownKeysAreTolerated() {
        Account account = account();
        account.device(0)
                .ok(17, "ver·0.6.1·fw-type·x·h-beat·10·buff-in·512·dev·Uno·cpu·AVR·con·W5100·fw·2.0·conn·y·tmpl·T1·");
        assertThat(account.app().json(50, "1·0").get("hardwareInfo")).isEqualTo(Json.object("""
                blynkVersion: '0.6.1', heartbeatInterval: 10, buffIn: 512, boardType: 'Uno', cpuType: 'AVR',
                connectionType: 'W5100', version: '2.0', templateId: 'T1'"""));
    }

    @Test
    void infoOfNewerLibrariesNamesTheVersionsDifferently() {
        Account account = account();
        account.device(0).ok(17, "mcu·0.1.0·fw-type·TMPL1·blynk·1.3.2·h-beat·45·buff-in·1024·dev·ESP32·");
        JsonNode info = account.app().json(50, "1·0").get("hardwareInfo");
        assertThat(info.path("version").asText()).isEqualTo("0.1.0");
        assertThat(info.path("blynkVersion").asText()).isEqualTo("1.3.2");
        assertThat(info.path("buffIn").asInt()).isEqualTo(1024);
    }

    private static void expectOnlineUntilItLeaves(App app, Device device) {
        device.expectNothing();
        app.expectNothing();
        assertThat(status(app)).isEqualTo("ONLINE");
        app.send(20, 2, "1-0·vw·1·5");
        device.expect(20, 2, "vw·1·5");

        device.hangUp();
        app.expect(71, 0, "1-0");
        assertThat(status(app)).isEqualTo("OFFLINE");
    }

    private static String status(App app) {
        return app.json(50, "1·0").get("status").asText();
    }
}
