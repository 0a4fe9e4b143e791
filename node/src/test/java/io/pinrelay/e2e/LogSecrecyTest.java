package io.pinrelay.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Credentials;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

/** Secrets are used well and badly, and none may reach the nodes' log, the audit log or the refused logins. */
class LogSecrecyTest extends WithAdmin {
    private static final String GUESS = "a guess at the password";

    private final ByteArrayOutputStream log = new ByteArrayOutputStream();
    private final PrintStream standard = System.err;

    @BeforeEach
    void listen() {
        System.setErr(new PrintStream(log, true, UTF_8));
    }

    @AfterEach
    void stopListening() {
        System.setErr(standard);
        standard.print(log.toString(UTF_8));
    }

    @Test
    void noLogHoldsATokenOrAPassword() {
        Account account = account();
        String email = email(account);
        Api login = Api.login(other.endpoint(), account);
        String key = login.post("/me/keys", "name: 'script'").ok().get("key").asText();
        String share = login.put("/dashboards/1/sharing", "isShared: true")
                .ok()
                .get("token")
                .asText();
        String code = admin.post("/users/" + email + "/reset").ok().get("code").asText();
        String device = account.token(0);
        Credentials guess = Credentials.of(email, GUESS);

        closing(other.endpoint().app()).ok(32, email + "·" + share);
        stranger.tryLogin(email, GUESS).refused(401);
        stranger.tryLogin(GUESS, email).refused(401);
        stranger.send("POST", "/login", "application/json", "{\"password\": \"" + GUESS)
                .refused(400);
        expectAppLogin(guess, 5);
        stranger.get("//" + device + "/get/no-pin");
        login.post("/dashboards/1/devices/0/token").ok();
        expectDeviceLogin(device, 9);
        stranger.get("//external/api/get?V1&token=" + device);
        stranger.post("/password/reset", "code: '%s', password: '%s'".formatted(code, GUESS))
                .ok();
        login.get("/me").refused(401);
        new Api(endpoint, key).get("/me").refused(401);
        LoggerFactory.getLogger(LogSecrecyTest.class).warn("The test hears the log");

        String[] secrets = {
            Api.PASSWORD, account.credentials().hash(), GUESS, guess.hash(), login.token(), key, share, code, device
        };
        assertThat(log.toString(UTF_8)).contains("The test hears the log").doesNotContain(secrets);
        for (String path : List.of("/audit", "/refused-logins")) {
            assertThat(admin.get(path).ok().toString()).contains("127.0.0.1").doesNotContain(secrets);
        }
    }
}
