package io.pinrelay.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.e2e.client.Json;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What an admin does to the cluster through the web API, at the node that is not the accounts' home. */
class OperationsTest extends WithAdmin {
    @Test
    void aMovedAccountLosesNothingAndStaysThoughItsDevicesEnterElsewhere() {
        Account account = account();
        Device device = account.device(0);
        device.write("vw·7·before");
        String route = "/users/" + email(account) + "/home";
        assertThat(admin.get(route).ok()).isEqualTo(Json.object("node: 'home', region: 'home', anchor: null"));

        JsonNode moved = admin.put(route, "node: 'other'").ok();

        assertThat(moved).isEqualTo(Json.object("node: 'other', region: 'other', anchor: 'other'"));
        assertThat(device.untilClosed())
                .extracting(Frame::text)
                .containsExactly("127.0.0.1·" + other.endpoint().plainPort());
        assertThat(closing(other.endpoint().device()).login(account.token(0)).sync("vr·7"))
                .containsExactly("vw·7·before");
        Device atOldHome = closing(home.endpoint().device());
        atOldHome.send(29, 1, account.token(1));
        assertThat(atOldHome.receive().command()).isEqualTo(41);
        assertThat(admin.get("/users/" + email(account)).ok().get("node").asText())
                .isEqualTo("other");
        assertAudited("account.move", email(account) + " to node other");

        admin.put(route, "node: 'mars'").refused(404);
        admin.put(route, "region: 'mars'").refused(404);
        admin.put(route, "node: 'home', region: 'home'").refused(400);
        assertThat(admin.get(route).ok()).isEqualTo(moved);
    }

    @Test
    void aNodeIsDrainedAndResumed() {
        Account account = account();
        Api probe = Api.anonymous(home.endpoint());

        admin.post("/nodes/home/drain").ok();
        await().until(() -> node("home").get("accounts").asInt() == 0);
        assertThat(node("home").get("state").asText()).isEqualTo("draining");
        assertThat(probe.get("//readyz").status()).isEqualTo(503);
        assertThat(admin.get("/regions").ok().findValuesAsText("up")).containsExactly("0", "1");
        assertThat(admin.post("/nodes/other/drain").refused(409)).contains("no other node is up");
        admin.put("/users/" + email(account) + "/home", "region: 'home'").refused(409);
        assertAudited("node.drain", "home");

        admin.post("/nodes/home/resume").ok();
        await().until(() -> probe.get("//readyz").status() == 200);
        assertThat(admin.put("/users/" + email(account) + "/home", "region: 'home'")
                        .ok()
                        .get("node")
                        .asText())
                .isEqualTo("home");
        assertAudited("node.resume", "home");
    }

    @Test
    void onlyADeadNodeCanBeRemoved() {
        assertThat(admin.delete("/nodes/home").refused(409)).contains("is alive");
        admin.delete("/nodes/mars").refused(404);
        StandIn.dead(cluster);
        assertThat(node(StandIn.NAME).get("silent").asBoolean()).isTrue();

        admin.delete("/nodes/" + StandIn.NAME).ok();

        assertThat(node(StandIn.NAME)).isEqualTo(Json.object("""
                name: 'stand-in', region: 'other', state: 'down', silent: false, accounts: 0, connections: 0,
                publicHost: null"""));
        assertAudited("node.remove", StandIn.NAME);
    }

    @Test
    void connectionsAreListedByAccountAndInPagesByNode() {
        List<Account> accounts = List.of(account(), account(), account());
        accounts.get(0).device(1);

        JsonNode own =
                Api.login(other.endpoint(), accounts.get(0)).get("/connections").ok();
        assertThat(own.findValuesAsText("kind")).containsExactly("app", "device");
        assertThat(own.findValuesAsText("transport")).containsExactly("tls", "tcp");
        assertThat(own.at("/1/device").asInt()).isOne();
        assertThat(admin.get("/users/" + email(accounts.get(0)) + "/connections")
                        .ok())
                .isEqualTo(own);

        String page = "/nodes/home/connections?limit=2&after=";
        JsonNode first = admin.get(page + (idOf(accounts.get(0)) - 1)).ok();
        assertThat(first.get("connections")).isEqualTo(own);
        JsonNode second = admin.get(page + first.get("next")).ok();
        assertThat(second.findValuesAsText("email")).containsExactly(email(accounts.get(1)), email(accounts.get(2)));
        assertThat(admin.at(home.endpoint()).get(page + second.get("next")).ok())
                .isEqualTo(Json.object("connections: [], next: null"));
        admin.get("/nodes/mars/connections").refused(404);
    }

    @Test
    void deadJobsAreCountedListedAndQueuedAgain() {
        Account account = account();
        // No node can send an SMS, so one that is queued again stays in the outbox.
        cluster.postgres.execute("""
                insert into job.dead (id, account, kind, lane, seq, died_at, summary, reason, payload)
                select 'job-' || n, %d, %d, 0, n, n, 'Frost', 'no credit', '' from generate_series(1, 3) n""".formatted(idOf(account), Job.SMS_FIELD_NUMBER));
        try {
            JsonNode dead = admin.get("/jobs/dead?kind=sms&limit=2&email=" + email(account))
                    .ok();
            assertThat(dead.findValuesAsText("id")).containsExactly("job-3", "job-2");
            assertThat(dead.findValuesAsText("email")).containsOnly(email(account));
            assertThat(admin.get("/jobs/dead?kind=mail&email=" + email(account)).ok())
                    .isEmpty();
            admin.post("/jobs/retry", "email: '%s'".formatted(email(account))).refused(400);

            assertThat(admin.post("/jobs/retry", "ids: ['job-1', 'job-9']")
                            .ok()
                            .get("queued")
                            .asInt())
                    .isOne();

            JsonNode sms = withField(admin.get("/jobs").ok(), "kind", "sms");
            assertThat(List.of(sms.get("due").asInt(), sms.get("dead").asInt())).containsExactly(1, 2);
            assertThat(Scrape.of(admin).get("pinrelay_jobs", "kind=\"sms\"", "state=\"dead\""))
                    .isEqualTo(2);
            assertAudited("jobs.retry", "1 of kind any, by id");
        } finally {
            cluster.postgres.execute(
                    "delete from job.dead where id like 'job-%'; delete from job.outbox where id like 'job-%'");
        }
    }

    private JsonNode node(String name) {
        return withField(admin.get("/nodes").ok(), "name", name);
    }

    private static JsonNode withField(JsonNode list, String field, String value) {
        return list.valueStream()
                .filter(item -> item.get(field).asText().equals(value))
                .findAny()
                .orElseThrow();
    }

    private void assertAudited(String action, String subject) {
        assertThat(admin.get("/audit").ok().findParents("action"))
                .extracting(entry ->
                        entry.get("actor").asText() + " " + entry.get("action").asText() + " "
                                + entry.get("subject").asText())
                .contains(Api.ADMIN + " " + action + " " + subject);
    }
}
