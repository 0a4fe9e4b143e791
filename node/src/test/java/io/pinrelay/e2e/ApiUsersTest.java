package io.pinrelay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.core.Limits;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Credentials;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Finding and adding users, and the audit log. */
class ApiUsersTest extends WithAdmin {
    @Test
    void aUserIsShownWithTheNodeThatTheAccountLivesOn() {
        JsonNode user = admin.get("/users/" + email(account())).ok();
        assertThat(user.get("node").asText()).isEqualTo("home");
        assertThat(user.get("admin").asBoolean()).isFalse();
    }

    @Test
    void anAddedUserLogsInWithAnApp() {
        String body = "email: ' Zoë+Garden@Added.example.com ', password: 'pässword with ünicode'";
        assertThat(admin.post("/users", body).status()).isEqualTo(201);
        admin.post("/users", body).refused(409);
        admin.post("/users", "email: 'no address', password: 'long enough'").refused(400);

        expectAppLogin(Credentials.of("zoë+garden@added.example.com", "pässword with ünicode"), 200);
        assertThat(admin.get("/users/Zo%C3%AB+garden@added.example.com")
                        .ok()
                        .get("email")
                        .asText())
                .isEqualTo("zoë+garden@added.example.com");
    }

    @Test
    void anAddressHasAnAccountInEachApp() {
        Account usual = emptyAccount();
        String fields = "email: '" + email(usual) + "', password: 'the other password'";
        admin.post("/users", fields + ", app: 'Garden'").ok();

        stranger.post("/login", fields).refused(401);
        Api garden = new Api(
                endpoint,
                stranger.post("/login", fields + ", app: 'Garden'")
                        .ok()
                        .get("token")
                        .asText());
        assertThat(garden.get("/me").ok().get("app").asText()).isEqualTo("Garden");
        assertThat(admin.get("/audit?limit=1").ok().at("/entries/0/actor").asText())
                .isEqualTo(email(usual) + " (Garden)");

        assertThat(admin.delete("/users/" + email(usual) + "?ap=Garden").refused(400))
                .contains("ap");
        admin.delete("/users/" + email(usual) + "?app=Garden").ok();
        garden.get("/me").refused(401);
        usual.app().ok(6, "");
    }

    @Test
    void pagesAndSearchesMissNobodyAndRepeatNobody() {
        cluster.postgres.execute("""
                insert into session.account (email, app_name, password_hash, admin)
                select email, app, '', false from unnest(array['Blynk', 'My App']) app,
                    unnest(array['pg_a@sought.example.com', 'pg_é@sought.example.com', 'pg_z@other.example.com',
                                 'pgxa@sought.example.com']) email""");

        assertThat(search("PG_", 3))
                .containsExactly(
                        "pg_a@sought.example.com Blynk",
                        "pg_a@sought.example.com My App",
                        "pg_z@other.example.com Blynk",
                        "pg_z@other.example.com My App",
                        "pg_é@sought.example.com Blynk",
                        "pg_é@sought.example.com My App");
        assertThat(search("@sought.example.com", 1))
                .hasSize(6)
                .doesNotHaveDuplicates()
                .noneMatch(user -> user.contains("other"));
        assertThat(search("%25", 10)).isEmpty();
        assertThat(search("", 7)).doesNotHaveDuplicates().hasSize((int)
                cluster.postgres.number("select count(*) from session.account"));
    }

    @Test
    void theAuditLogTellsWhoDidWhatAndForgetsAfterAYear() {
        String email = Credentials.fresh().email();
        admin.post("/invitations", "email: '" + email + "'").ok();
        admin.patch("/users/" + email, "disabled: true, admin: true").ok();
        admin.delete("/users/" + email).ok();

        JsonNode first = admin.get("/audit?limit=3").ok();
        assertThat(first.findValuesAsText("action")).containsExactly("user.delete", "user.disable", "admin.grant");
        JsonNode oldest =
                admin.get("/audit?limit=1&before=" + first.get("next")).ok().at("/entries/0");
        assertThat(List.of("action", "subject", "actor", "address"))
                .map(field -> oldest.get(field).asText())
                .containsExactly("user.invite", email, Api.ADMIN, "127.0.0.1");
        assertThat(oldest.get("time").asLong()).isEqualTo(other.now().toEpochMilli());

        cluster.postgres.execute(
                "update session.audit set at = at - 366::bigint * 86400000 where id = " + oldest.get("id"));
        assertThat(admin.get("/audit").ok().findValues("id")).isNotEmpty().doesNotContain(oldest.get("id"));
        Api.login(endpoint, Api.ADMIN, TestNode.ADMIN_PASSWORD);
        assertThat(cluster.postgres.number("select count(*) from session.audit where id = " + oldest.get("id")))
                .isZero();
    }

    @Test
    void aFloodInTheAuditLogPushesOutNothingButItsLike() {
        Account flooder = emptyAccount();
        int most = Limits.AUDIT_ENTRIES_PER_ACTOR_AND_ACTION;
        String add = """
                insert into session.audit (at, actor, action, subject)
                select %d, '%s', '%s', 'flood' from generate_series(1, %d)""";
        long now = other.now().toEpochMilli();
        cluster.postgres.execute(add.formatted(now, "bystander@example.com", "login", 1));
        cluster.postgres.execute(add.formatted(now, email(flooder), "history.erase", 1));
        cluster.postgres.execute(add.formatted(now, email(flooder), "login", most));

        Api.login(endpoint, flooder);

        String count = "select count(*) from session.audit where subject = 'flood' and actor = '%s' and action = '%s'";
        assertThat(cluster.postgres.number(count.formatted(email(flooder), "login")))
                .isEqualTo(most - 1);
        assertThat(cluster.postgres.number(count.formatted(email(flooder), "history.erase")))
                .isOne();
        assertThat(cluster.postgres.number(count.formatted("bystander@example.com", "login")))
                .isOne();
        cluster.postgres.execute("delete from session.audit where subject = 'flood'");
    }

    private List<String> search(String text, int limit) {
        List<String> found = new ArrayList<>();
        String after = "";
        while (after != null) {
            JsonNode page = admin.get("/users?search=%s&limit=%d&after=%s".formatted(text, limit, after))
                    .ok();
            assertThat(page.get("users").size()).isLessThanOrEqualTo(limit);
            page.get("users")
                    .forEach(user -> found.add(
                            user.get("email").asText() + " " + user.get("app").asText()));
            after = page.get("next").textValue();
        }
        return found;
    }
}
