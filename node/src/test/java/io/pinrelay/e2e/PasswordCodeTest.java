package io.pinrelay.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Credentials;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.subethamail.wiser.WiserMessage;

/** Invitations and forgotten passwords, through a real mail server. */
class PasswordCodeTest extends WithAdmin {
    private static final String NEW_PASSWORD = "another long password";

    @Test
    void anInvitedUserChoosesAPasswordOnce() throws Exception {
        String email = Credentials.fresh().email();
        JsonNode invitation =
                admin.post("/invitations", "email: '" + email + "'").ok();
        String code = invitation.get("code").asText();

        assertThat(invitation.get("mailed").asBoolean()).isTrue();
        assertThat(invitation.get("link").asText())
                .isEqualTo("http://127.0.0.1:" + other.endpoint().plainPort() + "/#/password/" + code);
        assertThat(mailTo(email)).contains(code, "7 days").doesNotContain("127.0.0.1");
        stranger.tryLogin(email, "").refused(401);
        new Api(endpoint, code).get("/me").refused(401);

        assertThat(redeem(code).ok().get("invited").asBoolean()).isFalse();
        stranger.tryLogin(email, NEW_PASSWORD).ok();
        assertThat(redeem(code).refused(403)).contains("used");
    }

    @Test
    void aForgottenPasswordIsResetByMail() throws Exception {
        Account account = emptyAccount();
        App app = account.app();
        Api login = Api.login(endpoint, account);

        forgot(email(account)).ok();
        forgot(Credentials.fresh().email()).ok();
        String mail = mailTo(email(account));
        assertThat(mail).as("a stranger's Host header makes no link").doesNotContain("127.0.0.1");
        redeem(login.token()).refused(403);
        login.get("/me").ok();

        redeem(codeIn(mail)).ok();

        app.untilClosed();
        login.get("/me").refused(401);
        stranger.tryLogin(email(account), NEW_PASSWORD).ok();
    }

    @Test
    void anAppResetsItsPassword() throws Exception {
        Account account = emptyAccount();
        Credentials next = Credentials.of(email(account), NEW_PASSWORD);
        App app = closing(other.endpoint().app());

        app.request(81, "start·" + Credentials.fresh().email() + "·Blynk", 2);
        app.request(81, "start·" + email(account) + "·Blynk", 200);
        String code = codeIn(mailTo(email(account)));
        app.request(81, "verify·a guess", 6);
        app.request(81, "verify·" + code, 200);
        app.request(81, "reset·" + code, 2);
        app.request(81, "reset·" + code + "·" + next.hash(), 200);
        app.request(81, "reset·" + code + "·" + next.hash(), 6);

        app.login(next);
        stranger.tryLogin(email(account), NEW_PASSWORD).ok();
    }

    @Test
    void aCodeEndsWithItsTimeOrItsUsersDisabling() {
        String email = email(emptyAccount());
        JsonNode first = admin.post("/users/" + email + "/reset").ok();
        assertThat(first.get("expires").asLong())
                .isEqualTo(other.now().plus(Duration.ofDays(1)).toEpochMilli());
        cluster.postgres.execute("update session.secret set expires_at = %d where hash = sha256('%s')"
                .formatted(other.now().toEpochMilli(), first.get("code").asText()));
        redeem(first.get("code").asText()).refused(403);

        String second =
                admin.post("/users/" + email + "/reset").ok().get("code").asText();
        admin.patch("/users/" + email, "disabled: true").ok();
        redeem(second).refused(403);
        admin.post("/users/" + email + "/reset").refused(409);
    }

    @Test
    void aStrangerCannotFillAMailbox() {
        String email = email(emptyAccount());
        for (int i = 0; i < 3; i++) {
            forgot(email).ok();
        }
        forgot(email).refused(429);
    }

    private Api.Answer forgot(String email) {
        return stranger.post("/password/forgot", "email: '" + email + "'");
    }

    private Api.Answer redeem(String code) {
        return stranger.post("/password/reset", "code: '%s', password: '%s'".formatted(code, NEW_PASSWORD));
    }

    private String mailTo(String email) throws Exception {
        Optional<WiserMessage> mail = await().until(
                        () -> cluster.outside.mail().stream()
                                .filter(message -> message.getEnvelopeReceiver().equals(email))
                                .findFirst(),
                        Optional::isPresent);
        return mail.orElseThrow().getMimeMessage().getContent().toString();
    }

    private static String codeIn(String mail) {
        return Pattern.compile("prc_\\w+")
                .matcher(mail)
                .results()
                .findFirst()
                .orElseThrow()
                .group();
    }
}
