package io.pinrelay.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Credentials;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

class AppAccountTest extends OnClusterBrowser {
    private static final String NEW_PASSWORD = "a longer test password";

    @Test
    void aSignInLeadsToThePageThatWasAskedForAndLastsWhileItIsUsed() {
        allowErrors("status of 401");
        String email = emptyAccount().credentials().email();
        Page page = open("/account");
        assertThat(link("Create an account")).isVisible();
        checkAccessibility();
        shoot("sign-in");

        signIn(email + " ", "a guess");
        assertThat(page.locator(".field:has([name=password])")).containsText("Wrong address or password.");
        assertThat(field("E-mail address")).hasValue(email + " ");
        signIn(email, Api.PASSWORD);
        assertThat(heading("Account")).isVisible();

        String itsLogin = "account = (select id from session.account where email = '" + email + "')";
        cluster.postgres.execute("update session.secret set expires_at = %d where %s"
                .formatted(home.now().plus(Duration.ofDays(1)).toEpochMilli(), itsLogin));
        page.evaluate(
                "localStorage['pinrelay.login'] = JSON.stringify({...JSON.parse(localStorage['pinrelay.login']), renewed: 0})");
        page.waitForResponse("**/login/renew", page::reload);
        Assertions.assertThat(cluster.postgres.number("select expires_at from session.secret where " + itsLogin))
                .isEqualTo(home.now().plus(Duration.ofDays(14)).toEpochMilli());
        assertThat(heading("Account")).isVisible();

        // A request that was still under way would find the login ended, and the next page would not say so.
        page.navigate("about:blank");
        cluster.postgres.execute("update session.secret set expires_at = 0 where " + itsLogin);
        open("/account");
        assertThat(text("Your login has ended")).isVisible();
        signIn(email, Api.PASSWORD);
        assertThat(heading("Account")).isVisible();

        Api login = new Api(endpoint, (String) page.evaluate("JSON.parse(localStorage['pinrelay.login']).token"));
        follow(button("Sign out"));
        assertThat(heading("Sign in")).isVisible();
        login.get("/me").refused(401);
    }

    @Test
    void aStrangerRegistersIfThatIsOpen() {
        allowErrors("status of 409");
        String taken = emptyAccount().credentials().email();
        Page page = open("/register");
        field("E-mail address").fill(taken);
        field("Password").fill("short");
        button("Create the account").click();
        assertThat(field("Password")).hasAttribute("aria-invalid", "true");
        assertThat(text("Use at least 8 characters.")).isVisible();
        checkAccessibility();
        shoot("register");

        field("Password").fill(Api.PASSWORD);
        button("Create the account").click();
        assertThat(field("E-mail address")).hasAttribute("aria-invalid", "true");
        field("E-mail address").fill("zoë-" + Credentials.fresh().email());
        button("Create the account").click();
        assertThat(link("Dashboards")).hasAttribute("aria-current", "page");

        page.route(
                "**/site",
                route -> route.fulfill(
                        new Route.FulfillOptions().setBody("{\"openRegistration\":false,\"sendsMail\":false}")));
        open("/register");
        assertThat(text("Registration is closed")).isVisible();
        open("/forgot");
        assertThat(text("This server sends no mail")).isVisible();
        shoot("forgot-no-mail");
    }

    @Test
    void aForgottenPasswordIsReplacedWithAMailedCode() throws Exception {
        String email = emptyAccount().credentials().email();
        open("/");
        follow(link("Forgot your password?"));
        assertThat(button("Mail me a code")).isVisible();
        shoot("forgot");
        field("E-mail address").fill(email);
        button("Mail me a code").click();
        assertThat(text("a mail is on its way")).isVisible();
        checkAccessibility();
        var mail = await().atMost(Duration.ofSeconds(30))
                .until(
                        () -> cluster.outside.mail().stream()
                                .filter(sent -> sent.getEnvelopeReceiver().equals(email))
                                .findAny(),
                        Optional::isPresent);
        String body = mail.orElseThrow().getMimeMessage().getContent().toString();

        follow(link("I have a code"));
        field("Code")
                .fill(Pattern.compile("prc_\\w+")
                        .matcher(body)
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group());
        field("New password").fill(NEW_PASSWORD);
        checkAccessibility();
        shoot("password");
        button("Set the password").click();

        assertThat(link("Dashboards")).hasAttribute("aria-current", "page");
        Api.anonymous(endpoint).tryLogin(email, NEW_PASSWORD).ok();
    }

    @Test
    void aUserKeepsKeysAndATheme() {
        Page page = open(emptyAccount(), "/account");
        assertThat(text("A key lets a script")).isVisible();
        assertThat(link("Admin")).hasCount(0);
        button("New key").click();
        field("Name").fill("<b>Script</b>");
        button("Create").click();
        Api script = new Api(endpoint, page.locator("dialog code").textContent());
        script.get("/me").ok();
        script.post("/login/renew").refused(400);
        checkAccessibility();
        shoot("new-key");
        button("Done").click();
        assertThat(text("<b>Script</b>")).isVisible();
        shoot("account");

        button("Dark").click();
        page.reload();
        assertThat(page.locator("html")).hasCSS("color-scheme", "dark");
        assertThat(button("Revoke <b>Script</b>")).isVisible();
        checkAccessibility();

        button("Revoke <b>Script</b>").click();
        button("Revoke").click();
        assertThat(text("A key lets a script")).isVisible();
        script.get("/me").refused(401);
    }

    @Test
    void aUserChangesThePasswordExportsAndLeaves() throws IOException {
        allowErrors("status of 40[13]");
        Account account = account();
        Page page = open(account, "/account");
        button("Change the password").click();
        field("Present password").fill("a guess");
        field("New password").fill(NEW_PASSWORD);
        button("Change").click();
        assertThat(text("That is not your present password.")).isVisible();
        shoot("change-password");
        field("Present password").fill(Api.PASSWORD);
        follow(button("Change"));
        assertThat(text("The password is changed")).isVisible();

        Download export = page.waitForDownload(text("Dashboards, tokens and history")::click);
        Assertions.assertThat(export.suggestedFilename()).endsWith(".zip");
        try (var zip = new ZipFile(export.path().toFile())) {
            Assertions.assertThat(zip.getEntry("dashboards/1/dashboard.json")).isNotNull();
        }

        button("Delete the account").click();
        field("Password").fill(NEW_PASSWORD);
        follow(button("Delete for good"));
        assertThat(heading("Sign in")).isVisible();
        Api.anonymous(endpoint)
                .tryLogin(account.credentials().email(), NEW_PASSWORD)
                .refused(401);
    }

    private void signIn(String email, String password) {
        field("E-mail address").fill(email);
        field("Password").fill(password);
        button("Sign in").click();
    }
}
