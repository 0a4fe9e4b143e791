package io.pinrelay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.core.Limits;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Credentials;
import java.time.Duration;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** Login tokens and API keys. */
class ApiLoginTest extends OnSharedNode {
    @Test
    void aTokenWorksUntilItsLogout() {
        Account account = registeredAccount();
        Api first = Api.login(endpoint, account);
        Api second = Api.login(endpoint, " " + account.credentials().email().toUpperCase(Locale.ROOT), Api.PASSWORD);

        first.post("/logout").ok();

        Api.Answer ended = first.get("/me/keys");
        assertThat(ended.refused(401)).contains("log in again");
        assertThat(ended.header("WWW-Authenticate")).isEqualTo("Bearer");
        second.get("/me/keys").ok();
    }

    @Test
    void aTokenExpiresAndAKeyDoesNot() {
        Api login = Api.login(endpoint, emptyAccount());
        Api script = new Api(
                endpoint,
                login.post("/me/keys", "name: 'script'").ok().get("key").asText());

        node.advance(Duration.ofDays(14).minusSeconds(1));
        login.get("/me/keys").ok();
        node.advanceSeconds(1);

        login.get("/me/keys").refused(401);
        script.get("/me/keys").ok();
    }

    @Test
    void aKeyWorksUntilItIsRevoked() {
        Api login = Api.login(endpoint, emptyAccount());
        JsonNode made = login.post("/me/keys", "name: 'Node-RED'").ok();
        Api script = new Api(endpoint, made.get("key").asText());
        assertThat(login.get("/me/keys").ok().at("/0/used").isNull()).isTrue();

        Api.Answer listed = script.get("/me/keys");
        assertThat(listed.ok().at("/0/used").asLong()).isEqualTo(node.now().getEpochSecond() / 60 * 60_000);
        assertThat(listed.text()).contains("Node-RED").doesNotContain(script.token());
        assertThat(script.post("/me/keys", "name: 'heir'").refused(403)).contains("login token");
        assertThat(script.post("/logout").refused(400)).contains("revoke");

        login.delete("/me/keys/" + made.get("id")).ok();
        script.get("/me/keys").refused(401);
        login.delete("/me/keys/" + made.get("id")).refused(404);
    }

    @Test
    void keysAreLimited() {
        Api login = Api.login(endpoint, emptyAccount());
        for (int i = 0; i < Limits.API_KEYS; i++) {
            login.post("/me/keys", "name: 'one of many'").ok();
        }
        assertThat(login.post("/me/keys", "name: 'one too many'").refused(409)).contains("50");
    }

    @Test
    void aWrongAddressAndAWrongPasswordGetOneAnswer() {
        Api stranger = Api.anonymous(endpoint);
        assertThat(stranger.tryLogin(emptyAccount().credentials().email(), "a guess")
                        .refused(401))
                .isEqualTo(stranger.tryLogin("nobody@example.com", "a guess").refused(401));
    }

    @Test
    void guessesByAppAndByApiCountTogether() {
        String email = emptyAccount().credentials().email();
        Api stranger = Api.anonymous(endpoint);
        for (int i = 0; i < 5; i++) {
            stranger.tryLogin(email, "a guess").refused(401);
            App app = closing(endpoint.app());
            app.send(2, 1, Credentials.of(email, "a guess").login());
            app.expectStatus(1, 5);
        }
        stranger.tryLogin(email, Api.PASSWORD).refused(429);

        node.advanceSeconds(30);
        stranger.tryLogin(email, Api.PASSWORD).ok();
    }

    @Test
    void withoutAMailServerAnAdminPassesCodesOn() {
        String email = emptyAccount().credentials().email();
        Api admin = Api.login(endpoint, Api.ADMIN, TestNode.ADMIN_PASSWORD);

        assertThat(Api.anonymous(endpoint)
                        .post("/password/forgot", "email: '" + email + "'")
                        .refused(403))
                .contains("ask an admin");
        closing(endpoint.app()).request(81, "start·" + email + "·Blynk", 6);
        assertThat(admin.post("/users/" + email + "/reset").ok().get("mailed").asBoolean())
                .isFalse();
    }
}
