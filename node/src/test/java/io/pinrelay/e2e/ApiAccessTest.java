package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.onPin;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.e2e.client.Device;
import java.time.Duration;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

/** What ends when a password changes, or an account is disabled or deleted. */
class ApiAccessTest extends WithAdmin {
    private static final String NEW_PASSWORD = "another long password";

    @Test
    void aNewPasswordEndsLoginsOnEveryNodeAndSparesDevicesAndKeys() {
        Account account = account();
        App tunnelled = closing(other.endpoint().app()).login(account.credentials());
        App app = account.app();
        Device device = account.device(0);
        Api here = Api.login(endpoint, account);
        Api there = Api.login(other.endpoint(), account);
        Api script = keyOf(there);

        there.put("/me/password", "password: 'a guess', newPassword: 'whatever it is'")
                .refused(403);
        there.put("/me/password", "password: '%s', newPassword: 'short'".formatted(Api.PASSWORD))
                .refused(400);
        there.put("/me/password", "password: '%s', newPassword: '%s'".formatted(Api.PASSWORD, NEW_PASSWORD))
                .ok();

        here.get("/me").refused(401);
        there.get("/me").refused(401);
        app.untilClosed();
        tunnelled.untilClosed();
        expectAppLogin(account.credentials(), 5);
        expectAppLogin(Credentials.of(email(account), NEW_PASSWORD), 200);
        script.get("/me").ok();
        device.ok(6, "");
    }

    @Test
    void anAdminsNewPasswordEndsLoginsAndKeys() {
        Account account = account();
        App app = account.app();
        Api script = keyOf(Api.login(endpoint, account));

        admin.put("/users/" + email(account) + "/password", "password: '" + NEW_PASSWORD + "'")
                .ok();

        app.untilClosed();
        script.get("/me").refused(401);
        stranger.tryLogin(email(account), Api.PASSWORD).refused(401);
        stranger.tryLogin(email(account), NEW_PASSWORD).ok();
    }

    @Test
    void aCodeEndsKeysOnceItIsUsed() {
        Account account = emptyAccount();
        Api script = keyOf(Api.login(endpoint, account));
        String code = admin.post("/users/" + email(account) + "/reset")
                .ok()
                .get("code")
                .asText();
        script.get("/me").ok();

        stranger.post("/password/reset", "code: '%s', password: '%s'".formatted(code, NEW_PASSWORD))
                .ok();

        script.get("/me").refused(401);
    }

    @Test
    void aDisabledAccountStopsWholeAndComesBackWithItsValues() {
        Account account = account(onPin("GAUGE", 1, "V1"));
        App app = account.app();
        Device device = account.device(0);
        device.write("vw·1·21.5");
        Api login = Api.login(other.endpoint(), account);
        Api script = keyOf(login);
        String guestLogin = email(account) + "·"
                + login.put("/dashboards/1/sharing", "isShared: true")
                        .ok()
                        .get("token")
                        .asText();
        App guest = closing(endpoint.app());
        guest.ok(32, guestLogin);
        String byHttp = "//" + account.token(0) + "/get/V1";
        stranger.get(byHttp).ok();

        assertThat(admin.patch("/users/" + email(account), "disabled: true")
                        .ok()
                        .get("disabled")
                        .asBoolean())
                .isTrue();

        app.untilClosed();
        device.untilClosed();
        login.get("/me").refused(401);
        script.get("/me").refused(401);
        assertThat(stranger.tryLogin(email(account), Api.PASSWORD).refused(403)).contains("disabled");
        expectAppLogin(account.credentials(), 6);
        expectDeviceLogin(account.token(0), 19);
        guest.untilClosed();
        closing(endpoint.app()).request(32, guestLogin, 19);
        assertThat(stranger.get(byHttp).status()).isGreaterThanOrEqualTo(400);

        admin.patch("/users/" + email(account), "disabled: false").ok();

        assertThat(closing(endpoint.device()).login(account.token(0)).sync("vr·1"))
                .containsExactly("vw·1·21.5");
        script.get("/me").ok();
        login.get("/me").refused(401);
    }

    @Test
    void aDisabledAccountsTimersDoNotFire() {
        Account disabled = account(timerIn(5));
        Account enabled = account(timerIn(5));
        admin.patch("/users/" + email(disabled), "disabled: true").ok();

        home.advanceSeconds(5);

        enabled.app().expect(20, 7777, "1-0·vw·1·on");
        assertThat(rows("session.firing", idOf(enabled))).isOne();
        assertThat(rows("session.firing", idOf(disabled))).isZero();
        admin.delete("/users/" + email(enabled)).ok();
        admin.delete("/users/" + email(disabled)).ok();
        admin.get("/users/" + email(disabled)).refused(404);
    }

    /** As the command line and an import do. */
    @Test
    void changesInPostgresAloneEndLoginsToo() {
        Account reset = account();
        Account disabled = account();
        App app = reset.app();
        Device device = disabled.device(0);
        Api login = Api.login(other.endpoint(), reset);

        cluster.postgres.execute("update session.account set password_hash = '' where id = " + idOf(reset));
        cluster.postgres.execute("update session.account set disabled = true where id = " + idOf(disabled));

        login.get("/me").refused(401);
        app.untilClosed();
        device.untilClosed();
    }

    @Test
    void deletingAnAccountLeavesNothingOfIt() {
        account();
        Account account = account(onPin("GAUGE", 1, "V1"));
        long id = idOf(account);
        App app = account.app();
        Device device = account.device(0);
        device.write("vw·1·7");
        stranger.post("/password/forgot", "email: '" + email(account) + "'").ok();
        await().until(() -> rows("job.log", id) == 1);
        Api login = Api.login(other.endpoint(), account);

        login.call("DELETE", "/me", "password: 'a guess'").refused(403);
        login.call("DELETE", "/me", "password: '" + Api.PASSWORD + "'").ok();

        app.untilClosed();
        device.untilClosed();
        login.get("/me").refused(401);
        expectAppLogin(account.credentials(), 3);
        expectDeviceLogin(account.token(0), 9);
        for (String table :
                "session.dashboard session.target session.secret routing.placement job.log".split(" ", -1)) {
            assertThat(rows(table, id)).as(table).isZero();
        }
        String retired = "select count(*) from telemetry.retired where series @> (%d::bigint << 34) + %d";
        assertThat(cluster.postgres.number(retired.formatted(id, 0))).isOne();
        assertThat(cluster.postgres.number(retired.formatted(id + 1, -1))).isOne();
        assertThat(cluster.postgres.number(retired.formatted(id + 1, 0))).isZero();
        assertThat(cluster.postgres.number(retired.formatted(id, -1))).isZero();
        stranger.post("/register", "email: '%s', password: '%s'".formatted(email(account), NEW_PASSWORD))
                .ok();
    }

    @Test
    void theLastAdminWhoCanLogInStays() {
        String invited = Credentials.fresh().email();
        admin.post("/invitations", "admin: true, email: '" + invited + "'").ok();
        cluster.postgres.execute("update session.account set admin = false where email not in ('%s', '%s')"
                .formatted(Api.ADMIN, invited));

        assertThat(admin.patch("/users/" + Api.ADMIN, "admin: false").refused(409))
                .contains("last admin");
        admin.patch("/users/" + Api.ADMIN, "disabled: true").refused(409);
        admin.delete("/users/" + Api.ADMIN).refused(409);
        admin.call("DELETE", "/me", "password: '" + TestNode.ADMIN_PASSWORD + "'")
                .refused(409);

        Account deputy = emptyAccount();
        Api login = Api.login(endpoint, deputy);
        admin.patch("/users/" + email(deputy), "admin: true").ok();
        login.delete("/users/" + invited).ok();
        login.patch("/users/" + email(deputy), "admin: false").ok();
        login.get("/users").refused(403);
    }

    private long rows(String table, long account) {
        return cluster.postgres.number("select count(*) from %s where account = %d".formatted(table, account));
    }

    private ObjectNode timerIn(int seconds) {
        int start = home.now()
                .plus(Duration.ofSeconds(seconds))
                .atZone(ZoneOffset.UTC)
                .toLocalTime()
                .toSecondOfDay();
        return onPin("TIMER", 1, "V1", "startValue: 'on', stopTime: -1, startTime: " + start);
    }

    private static Api keyOf(Api login) {
        return new Api(
                login.endpoint(),
                login.post("/me/keys", "name: 'script'").ok().get("key").asText());
    }
}
