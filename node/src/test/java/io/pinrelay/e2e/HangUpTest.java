package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.onPin;
import static org.awaitility.Awaitility.await;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A client that says its piece and leaves, as a sensor does before it sleeps. */
class HangUpTest extends OnSharedCluster {
    @ParameterizedTest(name = "tunnelled: {0}")
    @ValueSource(booleans = {false, true})
    void whatWaitsBehindASlowRequestIsStillApplied(boolean tunnelled) {
        Account account = account();
        Device device = account.device(0);
        App app = closing((tunnelled ? other : home).endpoint().plainApp()).login(account.credentials());

        String lock = "select from session.account where email = '%s' for share";
        cluster.postgres.holding(lock.formatted(account.credentials().email()), () -> {
            app.send(Frame.of(33, 2, "1·" + onPin("BUTTON", 1, "V1")), Frame.of(20, 3, "1-0·vw·1·on"));
            await().until(() -> cluster.postgres.waitsOn("update session.account"));
            app.hangUp();
        });

        device.expect(20, 3, "vw·1·on");
    }
}
