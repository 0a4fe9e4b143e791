package io.pinrelay.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Json;
import io.pinrelay.e2e.client.MqttDevice;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** "Why is my device offline?", asked at the node that is not the account's home. */
class OfflineTest extends WithAdmin {
    static final String CONNECTIONS = "/dashboards/1/devices/0/connections";

    @Test
    void eachEndingIsListedWithAdvice() {
        Account account = account();
        Api owner = Api.login(other.endpoint(), account);
        assertThat(owner.get(CONNECTIONS).ok()).isEmpty();

        Device silent = connect(account);
        silent.ok(17, "ver·1.3.2·h-beat·10");
        long connectedAt = home.now().toEpochMilli();
        JsonNode open = owner.get(CONNECTIONS).ok().get(0);
        assertThat(open.toString())
                .isEqualTo(Json.object("""
                connectedAt: %d, endedAt: null, address: '127.0.0.1', transport: 'tcp', library: '1.3.2', reason: null,
                droppedFrames: 0, times: 1, firstConnectedAt: %1$d, advice: null""".formatted(connectedAt)).toString());
        home.advanceSeconds(24);
        silent.expectClosed();

        closing(endpoint.tlsDevice()).login(account.token(0)).hangUp();
        Device garbled = connect(account);
        garbled.sendBytes(garbled.header(255, 1, 0));
        garbled.expectClosed();
        Device replaced = connect(account);
        account.app().send(9, 5, "1·0");
        replaced.expectClosed();

        JsonNode visits = awaitReasons(owner, "token_replaced", "bad_frame", "closed_by_client", "heartbeat_missed");
        assertThat(visits.findValuesAsText("transport")).containsExactly("tcp", "tcp", "tls", "tcp");
        assertThat(visits.at("/3/endedAt").asLong()).isEqualTo(connectedAt + 24_000);
        assertThat(visits.at("/3/advice").asText()).contains("delay()");
        assertThat(visits.findValues("advice")).allMatch(JsonNode::isTextual);
        owner.get("/dashboards/1/devices/7/connections").refused(404);
    }

    @Test
    void anMqttDeviceThatPassesThroughIsListedToo() {
        Account account = account();

        closing(new MqttDevice(other.endpoint().tlsSocket()))
                .login(account.token(0))
                .disconnect();

        JsonNode visits = awaitReasons(Api.login(other.endpoint(), account), "closed_by_client");
        assertThat(visits.at("/0/transport").asText()).isEqualTo("mqtt/tls");
    }

    @Test
    void aRedirectThatIsNeverFollowedShowsAtTheHome() {
        Account account = account();

        Device lost = closing(other.endpoint().device());
        lost.send(29, 1, account.token(0));
        lost.untilClosed();

        JsonNode visits = awaitReasons(Api.login(other.endpoint(), account), "redirected");
        assertThat(visits.at("/0/advice").asText()).contains("public name");
    }

    @Test
    void theListFollowsAMoveWhichIsNoDeath() {
        Account account = account();
        connect(account).hangUp();
        connect(account);

        moveToOther(account);

        awaitReasons(Api.login(home.endpoint(), account), "account_moved", "closed_by_client");
    }

    @Test
    void aDisabledUserLearnsWhyAfterwards() {
        Account account = account();
        Device device = connect(account);

        admin.patch("/users/" + email(account), "disabled: true").ok();
        device.expectClosed();
        assertThat(admin.get("/users/" + email(account) + "/connections").ok()).isEmpty();
        admin.patch("/users/" + email(account), "disabled: false").ok();

        awaitReasons(Api.login(other.endpoint(), account), "disabled");
    }

    /** A node in this JVM cannot be killed, so the next home gets the row that Postgres had while the device was connected. */
    @Test
    void aNodeThatDiesUnderAConnectionIsNamedAsTheCause() {
        Account account = account();
        connect(account);
        String ofDevice = "slot = 1023 and target in (select key from session.target where account = %d)"
                .formatted(idOf(account));
        await().until(() -> cluster.postgres.number("select count(*) from session.cell where " + ofDevice) == 1);
        cluster.postgres.execute("create table at_death as select state from session.cell where " + ofDevice);

        moveToOther(account);
        cluster.postgres.execute(
                "update session.cell set state = (table at_death), epoch = epoch + 1, revision = 0 where " + ofDevice);
        cluster.postgres.execute("drop table at_death");

        JsonNode visits = awaitReasons(Api.login(home.endpoint(), account), "node_died");
        assertThat(visits.at("/0/endedAt").isNull()).isTrue();
    }

    @Test
    void adminsSeeRefusedLoginsOfEveryTransportOnceEachAndNoSecrets() {
        Account account = account();
        String token = "a-token-that-no-device-has-12345";
        // A node writes what earlier tests have left before it answers.
        admin.at(home.endpoint()).get("/refused-logins").ok();
        admin.get("/refused-logins").ok();
        cluster.postgres.execute("delete from session.refused_login");

        expectDeviceLogin(token, 9);
        expectDeviceLogin(token, 9);
        MqttDevice mqtt = closing(new MqttDevice(endpoint.plainSocket()));
        mqtt.send(mqtt.connect(token));
        mqtt.untilClosed();
        App tunnelled = closing(other.endpoint().app());
        tunnelled.send(2, 1, email(account) + "·a wrong digest");
        assertThat(tunnelled.receive().status()).isNotEqualTo(200);
        stranger.tryLogin(email(account), "a wrong password").refused(401);
        assertThat(stranger.get("//external/api/get?v1&token=" + token).status())
                .isEqualTo(400);

        await().untilAsserted(() -> {
            JsonNode refused = admin.get("/refused-logins").ok();
            assertThat(refused.valueStream()
                            .map(entry -> Stream.of("node", "address", "transport", "reason", "times")
                                    .map(field -> entry.get(field).asText())
                                    .collect(Collectors.joining(" "))))
                    .containsExactlyInAnyOrder(
                            "home 127.0.0.1 tcp invalid_token 2",
                            "home 127.0.0.1 mqtt/tcp invalid_token 1",
                            "other 127.0.0.1 tls wrong_password 1",
                            "other 127.0.0.1 api/tcp wrong_password 1",
                            "other 127.0.0.1 http/tcp invalid_token 1");
            assertThat(refused.toString()).doesNotContain(token, "a wrong");
        });
    }

    static JsonNode awaitReasons(Api owner, String... reasons) {
        return await().until(
                        () -> owner.get(CONNECTIONS).ok(),
                        visits -> visits.findValuesAsText("reason").equals(List.of(reasons)));
    }

    private Device connect(Account account) {
        return closing(endpoint.device()).login(account.token(0));
    }

    private void moveToOther(Account account) {
        admin.put("/users/" + email(account) + "/home", "region: 'other'").ok();
    }
}
