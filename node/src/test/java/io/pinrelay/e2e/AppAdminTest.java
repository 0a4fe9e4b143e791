package io.pinrelay.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.e2e.client.Endpoint;
import java.time.Duration;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AppAdminTest extends WithAdmin implements InBrowser {
    @RegisterExtension
    final Browsers browsers = new Browsers();

    @Override
    public BrowserWindow window() {
        return browsers.first(site());
    }

    @Override
    public Endpoint site() {
        return other.endpoint();
    }

    @Test
    void nodesAreDrainedResumedAndDeclaredDead() {
        account().device(0);
        StandIn.dead(cluster);
        open(admin, "/admin/nodes/home");
        assertThat(page().locator("main .row").first()).containsText("connected");
        checkAccessibility();
        shoot("admin-node");
        follow(link("Back"));
        assertThat(node(StandIn.NAME)).containsText("Silent");
        button("Actions for " + StandIn.NAME).click();
        checkAccessibility();
        button("Declare dead").click();
        button("Declare dead").click();
        assertThat(node(StandIn.NAME)).containsText("Down");
        shoot("admin-cluster");

        try {
            button("Actions for home").click();
            button("Drain").click();
            button("Drain").click();
            assertThat(node("home")).containsText("Drained");
            button("Actions for home").click();
            button("Resume").click();
            assertThat(node("home").locator(".badge")).hasText("Up");
        } finally {
            admin.post("/nodes/home/resume");
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> Api.anonymous(home.endpoint()).get("//readyz").status() == 200);
        }
    }

    @Test
    void anInvitedUserFollowsTheLink() {
        String email = Credentials.fresh().email();
        open(admin, "/admin/users");
        button("Invite").click();
        field("E-mail address").fill(email);
        button("Invite").click();
        String link = page().locator("dialog code").textContent();
        button("Done").click();
        shoot("admin-users");
        search(email);
        assertThat(page().locator("main .row")).hasCount(1);
        assertThat(page().locator("main .row")).containsText("Invited");
        checkAccessibility();

        Page invited = browsers.phone(site()).page();
        invited.navigate(link);
        invited.getByLabel("New password").fill(Api.PASSWORD);
        invited.getByText("Set the password").tap();
        assertThat(invited.getByRole(AriaRole.NAVIGATION)).containsText("Dashboards");
        Assertions.assertThat(invited.url()).endsWith("/#/");
        Assertions.assertThat(admin.get("/users/" + email).ok().get("invited").asBoolean())
                .isFalse();
    }

    @Test
    void aUserIsAddedMovedDisabledAndDeleted() {
        String email = "o'neil+" + Credentials.fresh().email();
        String route = "/users/" + email.replace("+", "%2B");
        open(admin, "/admin/users");
        button("Add").click();
        field("E-mail address").fill(email);
        field("Password").fill(Api.PASSWORD);
        button("Add").click();
        assertThat(text("is added")).isVisible();
        search(email);
        follow(page().locator("main .row").getByText(email));

        button("Move…").click();
        field("To").selectOption("Node other");
        button("Move").click();
        assertThat(text("On node other")).isVisible();
        text("Reset the password").click();
        assertThat(page().locator("dialog code")).containsText("/#/password/prc_");
        assertThat(text("works only on this computer")).isVisible();
        button("Done").click();

        button("Disable").click();
        button("Disable").click();
        assertThat(button("Enable")).isVisible();
        Assertions.assertThat(admin.get(route).ok().get("disabled").asBoolean()).isTrue();
        checkAccessibility();
        shoot("admin-user");

        button("Delete").click();
        button("Cancel").click();
        admin.get(route).ok();
        button("Delete").click();
        follow(button("Delete for good"));
        assertThat(field("Search")).isVisible();
        admin.get(route).refused(404);

        follow(link("Audit"));
        assertThat(page().locator("main .row").first()).containsText("user.delete " + email);
        checkAccessibility();
        shoot("admin-audit");
    }

    @Test
    void aLongListComesInPages() {
        cluster.postgres.execute("""
                insert into session.account (email, app_name, password_hash, admin)
                select n || '@paged.example.com', 'Blynk', 'none', false from generate_series(1, 101) n""");
        try {
            open(admin, "/admin/users");
            search("@paged.example.com");
            assertThat(page().locator("main .row:has-text('@paged.example.com')"))
                    .hasCount(100);
            shoot("admin-users-many");
            button("Show more").click();
            assertThat(page().locator("main .row")).hasCount(101);
            assertThat(button("Show more")).isHidden();
            search("nobody-at-all");
            assertThat(text("No address fits.")).isVisible();
            shoot("admin-users-none");
        } finally {
            cluster.postgres.execute("delete from session.account where email like '%@paged.example.com'");
        }
    }

    @Test
    void deadJobsAndRefusedLoginsAreListed() {
        Account account = account();
        expectDeviceLogin("0123456789abcdef0123456789abcdef", 9);
        cluster.postgres.execute(
                """
                insert into job.dead (id, account, kind, lane, seq, died_at, summary, reason, payload)
                values ('job-1', %d, %d, 0, 1, %d, '<i>Frost</i>', 'no credit', '')""".formatted(idOf(account), Job.SMS_FIELD_NUMBER, home.now().toEpochMilli()));
        try {
            open(admin, "/admin/jobs");
            Locator job = page().locator("main .row:has-text('<i>Frost</i>')");
            assertThat(job).containsText(email(account));
            checkAccessibility();
            shoot("admin-jobs");
            job.getByLabel("Retry").click();
            assertThat(job).isHidden();
            shoot("admin-jobs-retried");
            Assertions.assertThat(cluster.postgres.number("select count(*) from job.outbox where id = 'job-1'"))
                    .isOne();
        } finally {
            cluster.postgres.execute(
                    "delete from job.dead where id = 'job-1'; delete from job.outbox where id = 'job-1'");
        }

        follow(link("Refused"));
        assertThat(text("Unknown token").first()).isVisible();
        checkAccessibility();
        shoot("admin-refused");
    }

    /** Until the answer comes, the rows are others, and are about to change under the pointer. */
    private void search(String text) {
        field("Search").fill(text);
        settle();
    }

    private Locator node(String name) {
        return role(AriaRole.ARTICLE, name);
    }
}
