package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.chart;
import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.device;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.stream;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.node.legacy.LegacyServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Imports into accounts that a running cluster already serves. */
class ImportAgainTest extends OnSharedCluster {
    private static final long MINUTE = 60_000;

    @TempDir
    Path folder;

    private Credentials user = Credentials.fresh();
    private LegacyServer legacy;
    private ObjectNode dashboard;

    @BeforeEach
    void makeLegacyServer() {
        legacy = new LegacyServer(folder);
        dashboard = dashboard(
                "isActive: true, createdAt: 1",
                onPin("BUTTON", 1, "V1", "value: '0'"),
                onPin("GAUGE", 2, "V2", "value: '20'"),
                onPin("LED", 3, "V3"),
                onPin("LED", 4, "V4"),
                chart(5, stream(0, "V1"), stream(0, "V2")));
        dashboard.putArray("devices").add(board(0)).add(board(1));
    }

    @AfterEach
    void letTokensBeUnknown() {
        cluster.postgres.execute("delete from session.unfinished_import");
    }

    @Test
    void theSameCopyAgainDisturbsNobody() throws IOException {
        importCopy(1);
        App app = app();

        assertThat(importCopy(1)).isEmpty();

        app.ok(35, "1·3");
    }

    @Test
    void aNewerCopyBringsWhatChangedThereAndLeavesWhatChangedHere() throws IOException {
        importCopy(1);
        App app = app();
        app.ok(34, "1·" + onPin("BUTTON", 1, "V1", "label: 'here'"));
        app.ok(35, "1·3");
        app.request(20, "1-0·vw·1·1", 7);
        String refreshed = app.ask(9, "1·0").text();
        awaitRows("session.cell join session.target on key = target", "slot = 1 and epoch > 0");

        part("/widgets/0").put("label", "there").put("value", "2");
        part("/widgets/1").put("label", "there").put("value", "21");
        dashboard.withArray("widgets").add(onPin("LED", 6, "V6")).remove(3);
        part("/devices/1").put("token", token(11));
        dashboard.withArray("devices").add(board(2));
        dashboard.put("name", "Renamed");
        user = Credentials.of(user.email(), "changed there");
        Device connected = closing(endpoint.device()).login(token(1));

        assertThat(importCopy(2))
                .containsExactly("note: dashboard 1: both servers have changed widget 1: this one's change stays");

        connected.expectClosed();
        App again = app();
        JsonNode loaded = again.load("1");
        assertThat(loaded.get("name").asText()).isEqualTo("Renamed");
        assertThat(loaded.get("widgets")
                        .valueStream()
                        .map(widget -> widget.get("id") + widget.path("label").asText()))
                .containsExactly("1here", "2there", "5", "6");
        assertThat(loaded.findValuesAsText("token")).containsExactly(refreshed, token(11), token(2));
        assertThat(again.sync("1")).containsExactly("1-0·vw·1·1", "1-0·vw·2·21");
        again.ok(35, "1·6");
    }

    @Test
    void anOlderCopyChangesNothing() throws IOException {
        importCopy(2);
        dashboard.put("name", "Older");
        legacy.record(user.email(), "1-0_v1_minute", MINUTE, 1);

        assertThat(importCopy(1))
                .containsExactly("note: a newer copy was imported before, so this one changes nothing");

        App app = app();
        assertThat(app.load("1").get("name").asText()).isEqualTo("Test");
        app.request(60, "1·5·ONE_HOUR", 17);
    }

    @Test
    void historyGrowsWithoutDoublingAndTheRunningHourIsCorrected() throws IOException {
        legacy.record(user.email(), "1-0_v1_minute", 2 * MINUTE, 9);
        legacy.record(user.email(), "1-0_v1_minute", MINUTE, 1);
        legacy.record(user.email(), "1-0_v1_minute", 2 * MINUTE, 3);
        importCopy(1);
        App app = app();
        assertThat(app.graph("1·5·N_DAY").values(0)).containsExactly(2.0);

        Files.delete(folder.resolve("data/" + user.email() + "/history_1-0_v1_minute.bin"));
        legacy.record(user.email(), "1-0_v1_minute", 2 * MINUTE, 3);
        legacy.record(user.email(), "1-0_v1_minute", 61 * MINUTE, 10);
        legacy.record(user.email(), "1-0_v1_hourly", 0, 4);
        importCopy(1);

        assertThat(app.graph("1·5·ONE_HOUR").values(0)).containsExactly(1.0, 3.0, 10.0);
        assertThat(app.graph("1·5·N_DAY").values(0)).containsExactly(4.0, 10.0);
        assertThat(app.graph("1·5·N_WEEK").values(0)).containsExactly(7.0);
    }

    @Test
    void whatWasDeletedOrErasedHereStaysSo() throws IOException {
        legacy.record(user.email(), "1-0_v1_minute", MINUTE, 1);
        legacy.record(user.email(), "1-0_v2_minute", MINUTE, 2);
        legacy.record(user.email(), "1-1_v1_minute", MINUTE, 3);
        importCopy(1);
        App app = app();
        app.ok(76, "1-0·v1");
        app.ok(44, "1·1");
        String successor = app.json(42, "1·" + device(1)).get("token").asText();

        assertThat(importCopy(2))
                .containsExactly(
                        "note: dashboard 1: device 1 was deleted here, and stays deleted",
                        "note: data/2 files skipped: the device is gone, or the pin's history was erased here");
        assertThat(app.graph("1·5·ONE_HOUR").streams()).map(List::size).containsExactly(0, 1);
        app.request(60, "1-1·5·ONE_HOUR", 17);
        assertThat(app.json(45, "1").findValuesAsText("token")).containsExactly(token(0), successor);

        app.ok(23, "1");
        assertThat(importCopy(3)).contains("note: dashboard 1: it was deleted here, and stays deleted");
        assertThat(app.load("")).isEmpty();

        cluster.postgres.execute("delete from session.account where email = '" + user.email() + "'");
        assertThat(importCopy(4)).containsExactly("note: it was deleted here, and stays deleted");
        closing(endpoint.app()).request(2, user.login(), 3);
        assertThat(cluster.postgres.number("select count(*) from session.imported"
                        + " where account is null and (ledger <> '' or password_mark is not null)"))
                .isZero();
    }

    @Test
    void aUserWhoRegisteredEarlyKeepsAllAndGainsTheirBoards() throws IOException {
        Account early = registeredAccount().with(dashboard("name: 'Made here'"));
        user = early.credentials();
        dashboard.put("isActive", false);
        legacy.record(user.email(), "1-0_v1_minute", MINUTE, 1);
        App connected = early.app();

        assertThat(importCopy(1))
                .containsExactly(
                        "note: already has an account here, which keeps its password and role, and gains the dashboards",
                        "note: dashboard 1: it is dashboard 2 here, since its id is taken");

        connected.expectClosed();
        Device board = closing(endpoint.device()).login(token(0));
        assertThat(board.sync("vr·2")).containsExactly("vw·2·20");
        App app = early.anotherApp();
        assertThat(app.load("")
                        .get("dashBoards")
                        .valueStream()
                        .map(each -> each.get("id") + each.get("name").asText()))
                .containsExactly("1Made here", "2Test");
        assertThat(app.graph("2·5·ONE_HOUR").values(0)).containsExactly(1.0);
        assertThat(importCopy(2)).isEmpty();
    }

    @Test
    void aStrangerWhoRegisteredTheAddressGetsNothing() throws IOException {
        Account stranger = registeredAccount();
        user = Credentials.of(stranger.credentials().email(), "the legacy password");

        assertThat(importCopy(1))
                .singleElement()
                .asString()
                .startsWith("problem: it is left out: someone has registered this address here");

        assertThat(stranger.anotherApp().load("")).isEmpty();
        closing(endpoint.device()).request(29, token(0), 19);
    }

    @Test
    void anAccountThatAnAdminMadeKeepsItsPasswordAndGainsTheBoards() throws IOException {
        Api.login(endpoint, Api.ADMIN, TestNode.ADMIN_PASSWORD)
                .post("/users", "email: '%s', password: 'chosen by the admin'".formatted(user.email()))
                .ok();

        assertThat(importCopy(1)).singleElement().asString().startsWith("note: already has an account here");

        closing(endpoint.app()).request(2, user.login(), 5);
        user = Credentials.of(user.email(), "chosen by the admin");
        assertThat(app().json(45, "1").findValuesAsText("token")).containsExactly(token(0), token(1));
    }

    @Test
    void aDeviceThatBothServersHaveAddedIsAProblem() throws IOException {
        importCopy(1);
        app().ask(42, "1·" + device(2));
        dashboard.withArray("devices").add(board(2));

        assertThat(importCopy(2))
                .singleElement()
                .asString()
                .startsWith("problem: dashboard 1: its changes are left out");
    }

    @Test
    void aPasswordThatWasSetHereStays() throws IOException {
        importCopy(1);
        Credentials other = emptyAccount().credentials();
        cluster.postgres.execute("update session.account set password_hash = (select password_hash from session.account"
                + " where email = '%s') where email = '%s'".formatted(other.email(), user.email()));

        importCopy(2);

        closing(endpoint.app()).login(new Credentials(user.email(), other.hash()));
    }

    @Test
    void anAccountThatIsFirstLoadedDuringTheImportWaitsForIt() throws IOException {
        importCopy(1);
        String account = "(select id from session.account where email = '" + user.email() + "')";
        dashboard.put("name", "Renamed");
        legacy.save(LegacyServer.account(user, 2, dashboard));
        CompletableFuture<?>[] importing = new CompletableFuture<?>[1];
        App app = closing(endpoint.app());

        cluster.postgres.holding("select from session.account where id = " + account + " for share", () -> {
            importing[0] = CompletableFuture.runAsync(() -> legacy.importInto(home.database()));
            await().until(() -> cluster.postgres.waitsOn("update session.account"));
            app.send(2, 1, user.login());
            await().pollInterval(Duration.ofMillis(10))
                    .until(() -> cluster.postgres.waitsOn("insert into routing.placement"));
        });
        importing[0].join();

        app.expectStatus(1, 200);
        assertThat(app.load("1").get("name").asText()).isEqualTo("Renamed");
    }

    /** Gives the findings, without the address. */
    private List<String> importCopy(long savedAt) throws IOException {
        legacy.save(LegacyServer.account(user, savedAt, dashboard));
        return legacy.importInto(home.database()).findings().stream()
                .map(line -> line.replace(user.email() + ": ", ""))
                .toList();
    }

    private void awaitRows(String table, String condition) {
        String query =
                "select count(*) from %s where %s and account = (select id from session.account where email = '%s')"
                        .formatted(table, condition, user.email());
        await().until(() -> cluster.postgres.number(query) > 0);
    }

    private App app() {
        return closing(endpoint.app()).login(user);
    }

    private ObjectNode part(String path) {
        return (ObjectNode) dashboard.at(path);
    }

    private ObjectNode board(int id) {
        return device(id).put("token", token(id));
    }

    private String token(int number) {
        return number + "-" + folder.getFileName();
    }
}
