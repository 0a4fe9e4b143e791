package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.device;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.widget;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Graph.Point;
import io.pinrelay.e2e.client.Json;
import io.pinrelay.node.legacy.LegacyServer;
import io.pinrelay.node.legacy.LegacyServer.Outcome;
import io.pinrelay.testkit.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** First imports, into a running node. It is their own, since the sample has timers and an import affects all logins. */
class ImportTest extends WithAccounts {
    private static final Credentials ALICE = Credentials.of("alice@example.com", "alice-pass-1");
    private static final Credentials BOB = Credentials.of("bob@example.com", "bob-pass-2");
    private static final long T0 = 1798909500000L;
    private static final long MINUTE = 60_000;

    private static TestPostgres postgres;
    private static TestNode node;

    @TempDir
    Path folder;

    /** The clock stands after the sample's history, and away from its timers. */
    @BeforeAll
    static void importSample() {
        HandClock clock = new HandClock();
        clock.advance(Duration.between(clock.instant(), Instant.parse("2027-01-03T12:00:00Z")));
        postgres = TestNode.newDatabase();
        node = new TestNode(postgres, TestNode.GENEROUS, clock);
        LegacyServer sample = new LegacyServer(LegacyServer.SAMPLE);

        Outcome trial = sample.dryRun(node.database());
        assertThat(postgres.number("select last_value from session.account_id_seq"))
                .isOne();
        assertThat(sample.importInto(node.database()).lines())
                .containsExactly(
                        "Accounts: 2 new, 0 changed, 0 unchanged, with 3 dashboards and 5 devices",
                        "History: 23 records",
                        "Passwords: 2 hashed")
                .containsAll(trial.lines().subList(0, 2));
    }

    @AfterAll
    static void stop() throws IOException {
        node.close();
    }

    @BeforeEach
    void connect() {
        endpoint = node.endpoint();
    }

    @Test
    void usersLoadTheProfilesThatTheLegacyServerSaved() throws IOException {
        for (Credentials user : List.of(ALICE, BOB)) {
            JsonNode saved = Json.parse(Files.readString(new LegacyServer(LegacyServer.SAMPLE).fileOf(user.email())));
            JsonNode loaded = app(user).load("");
            if (user.equals(BOB)) {
                // A selector's widgets show the chosen device's values, which the legacy server kept only beside them.
                ((ObjectNode) saved.at("/profile/dashBoards/0/widgets/1")).put("value", "1015.25");
                ((ObjectNode) saved.at("/profile/dashBoards/0/widgets/2")).put("value", "line 2");
            }
            assertThat(withoutPresence(loaded)).isEqualTo(withoutPresence(saved.get("profile")));
        }
        closing(endpoint.app()).request(2, Credentials.of(BOB.email(), "wrong").login(), 5);
    }

    @Test
    void appsAreSentEveryValue() {
        App alice = app(ALICE);
        assertThat(alice.request(25, "1").status()).isEqualTo(200);
        assertThat(alice.drain())
                .map(frame -> frame.text())
                .containsExactlyInAnyOrder(
                        "1-0·vw·0·23",
                        "1-0·vw·1·57",
                        "1-0·vw·2·0",
                        "1-0·vw·3·255",
                        "1-0·vw·5·p·0·0·Hello",
                        "1-0·vw·6·255·128·0",
                        "1-0·vw·7·2",
                        "1-0·vw·11·add·1·Fan·on",
                        "1-0·vw·12·25200·28800·Europe/Berlin·1,2,3·3600",
                        "1-0·vw·13·22.5",
                        "1-0·aw·5·700",
                        "1-0·aw·17·512",
                        "1-0·vw·10·1",
                        "1-0·vw·20·no widget",
                        "1-0·vw·21·1·2·3",
                        "1-0·dw·4·1",
                        "1-0·30·label·Spare",
                        "1-1·vw·0·70",
                        "1-1·vw·14·10",
                        "1-1·vw·15·200",
                        "1-1·vw·10·1",
                        "1-100000·vw·10·1");
        assertThat(alice.sync("2")).containsExactlyInAnyOrder("2-0·vw·0·closed", "2-0·vw·1·in", "2-0·dw·13·0");
        assertThat(app(BOB).sync("77"))
                .containsExactlyInAnyOrder(
                        "77-0·vw·3·Grüße", "77-0·vw·1·1015.25", "77-0·vm·2·line 1·line 2", "77-5·vw·1·1017");
    }

    @Test
    void boardsAndGuestsLogInWithTheirOldTokens() {
        Map.of(
                        "nWBdCG-qFV6_aKBCvmtQb9mbyHogWeD9", "vw·20·no widget",
                        "I1hU2YwRJncgZeD8V1uItWGa_66j_o2v", "vw·15·200",
                        "Pnd-rWrciQKh7YChrky_rQmYetwFdB4Q", "dw·13·0",
                        "9H6sRDA2Pv-9wC0Y2CUxES5EGcJpb4FA", "vw·3·Grüße",
                        "Hx_MCxIr_6pZ74lxIOIH7h0T7z998Z4J", "vw·1·1017")
                .forEach((token, value) -> {
                    Device board = endpoint.device().login(token);
                    board.drain();
                    assertThat(board.sync("")).contains(value);
                    board.hangUp();
                });
        App guest = closing(endpoint.app());
        guest.ok(32, "bob@example.com·eWkejq7kQyJD9vjoARHdJuQ4MRFuo-aw");
        assertThat(guest.load("").at("/dashBoards/0/name").asText()).isEqualTo("Wetter ☀");
    }

    @Test
    void chartsShowEveryRecordAndTheRunningHourAndDay() {
        App alice = app(ALICE);
        List<Point> backDated =
                List.of(new Point(10, 1798711200000L), new Point(14, 1798714800000L), new Point(18, 1798797600000L));
        long hour = T0 - 5 * MINUTE;
        long day = hour - 17 * 60 * MINUTE;

        assertThat(alice.graph("1·16·ONE_HOUR").streams())
                .containsExactly(join(backDated, minutes(20.5, 21.5, 22.5)), minutes(55, 56, 57), minutes(80, 75, 70));
        assertThat(alice.graph("1·16·N_DAY").streams())
                .containsExactly(
                        join(backDated, List.of(new Point(21.5, hour))),
                        List.of(new Point(56, hour)),
                        List.of(new Point(75, hour)));
        assertThat(alice.graph("1·16·N_WEEK").streams().get(0))
                .containsExactly(new Point(12, 1798675200000L), new Point(18, 1798761600000L), new Point(21.5, day));
        App bob = app(BOB);
        assertThat(bob.graph("77-0·4·ONE_HOUR").streams()).containsExactly(minutes(1013.25, 1014.25, 1015.25));
        assertThat(bob.graph("77-5·4·ONE_HOUR").streams()).containsExactly(minutes(1015, 1016, 1017));
    }

    @Test
    void theSampleAfterOtherSystemsAndEditorsIsTheSameSample() throws IOException {
        LegacyServer copy = LegacyServer.copyOfSample(folder);
        for (String email : List.of(ALICE.email(), BOB.email())) {
            String shouted = email.toUpperCase(Locale.ROOT);
            JsonNode account = Json.parse(Files.readString(copy.fileOf(email)));
            account.at("/profile/dashBoards").forEach(ImportTest::respellIds);
            String text = account.toPrettyString();
            Files.delete(copy.fileOf(email));
            Files.writeString(
                    folder.resolve(shouted + ".BLYNK.USER"),
                    "\uFEFF" + text.replace(email, shouted).replace("\n", "\r\n") + "\r\n");
            Path history = Files.move(folder.resolve("data/" + email), folder.resolve("data/" + shouted));
            Files.writeString(folder.resolve("._" + email + ".Blynk.user"), "\0\5\26\7");
            Files.writeString(history.resolve("._history_1-0_v0_minute.bin"), "\0\5\26\7");
            Files.writeString(history.resolve(".DS_Store"), "Bud1");
        }
        Path file = folder.resolve("data/BOB@EXAMPLE.COM/history_77-0_v1_minute.bin");
        Files.write(file, new byte[7], StandardOpenOption.APPEND);
        Files.move(file, file.resolveSibling("HISTORY_77-0_V1_MINUTE.BIN"));
        Files.move(folder.resolve("data"), folder.resolve("Data"));
        String points = "select sum(hashtext(i::text)) from telemetry.imported i";
        long before = postgres.number(points);

        assertThat(copy.importInto(node.database()).lines())
                .containsExactly(
                        "Accounts: 0 new, 0 changed, 2 unchanged, with 3 dashboards and 5 devices",
                        "History: 23 records",
                        "Passwords: 0 hashed");
        assertThat(postgres.number(points)).isEqualTo(before);
    }

    @Test
    void timersAreWokenAndNobodyIsToldThatBoardsHaveYetToCome() throws IOException {
        Credentials user = Credentials.fresh();
        long second = node.now().getEpochSecond() % 86_400 + 200;
        ObjectNode dashboard = dashboard(
                "isActive: true, devices: [{id: 0, status: 'ONLINE', connectTime: 5, dataReceivedAt: 9}]",
                onPin("TIMER", 1, "V1", "startTime: %d, startValue: 'on'".formatted(second)),
                widget("NOTIFICATION", 2, "notifyWhenOffline: true"));
        LegacyServer legacy = new LegacyServer(folder);
        legacy.save(LegacyServer.account(user, 1, dashboard));
        legacy.importInto(node.database());
        String count = "select count(*) from %s where account = (select id from session.account where email = '"
                + user.email() + "')";

        await().until(() -> postgres.number(count.formatted("routing.placement")) == 1);
        App app = app(user);
        node.pass(Duration.ofSeconds(200));
        app.expect(20, 7777, "1-0·vw·1·on");

        assertThat(app.json(45, "1").get(0))
                .isEqualTo(
                        Json.object(
                                "id: 0, isUserIcon: false, status: 'OFFLINE', connectTime: 5, disconnectTime: 9, dataReceivedAt: 9"));
        assertThat(postgres.number(count.formatted("job.outbox")) + postgres.number(count.formatted("job.log")))
                .isZero();
    }

    @Test
    void noTokenIsCalledInvalidUntilAnImportHasEveryBoard() throws IOException {
        Credentials user = Credentials.fresh();
        LegacyServer legacy = new LegacyServer(folder);
        legacy.save(LegacyServer.account(user, 1, dashboard("devices: [{id: 0, token: 'on-its-way'}]")));
        legacy.record(user.email(), "1-0_v1_minute", T0, 1);
        assertThat(loginStatus("early")).isEqualTo(9);

        List<Integer> meanwhile = new ArrayList<>();
        assertThatThrownBy(() -> legacy.importInto(node.database(), () -> meanwhile.add(loginStatus("on-its-way"))))
                .hasMessageContaining("run it again");
        assertThat(meanwhile).containsExactly(19);
        assertThat(loginStatus("after-the-stop")).isEqualTo(19);

        Path broken = Files.writeString(legacy.fileOf("broken@example.com"), "{");
        assertThat(legacy.importInto(node.database()).problems()).isOne();
        assertThat(loginStatus("of-the-broken-account")).isEqualTo(19);

        Files.delete(broken);
        assertThat(legacy.importInto(node.database()).problems()).isZero();
        await().failFast(() -> loginStatus("on-its-way") == 9).until(() -> loginStatus("on-its-way") == 200);
        assertThat(loginStatus("late")).isEqualTo(9);
    }

    @Test
    void anImportIsFinishedByACopyOfItsFolderAndByNoOther(@TempDir Path unrelated, @TempDir Path newer)
            throws IOException {
        ObjectNode account = LegacyServer.account(Credentials.fresh(), 1, dashboard("id: 1"));
        LegacyServer stopped = new LegacyServer(folder);
        stopped.save(account);
        assertThatThrownBy(() -> stopped.importInto(node.database(), () -> true))
                .hasMessageContaining("run it again");

        LegacyServer another = new LegacyServer(unrelated);
        another.save(LegacyServer.account(Credentials.fresh(), 1, dashboard("id: 1")));
        Outcome outcome = another.importInto(node.database());
        assertThat(outcome.problems()).isZero();
        assertThat(loginStatus("of-the-stopped-import")).isEqualTo(19);
        assertThat(outcome.lines().getLast()).contains(folder.toRealPath() + " is unfinished");

        LegacyServer copy = new LegacyServer(newer);
        copy.save(account);
        copy.save(LegacyServer.account(Credentials.fresh(), 1, dashboard("id: 1")));
        assertThat(copy.importInto(node.database()).findings()).isEmpty();
        assertThat(loginStatus("of-no-import")).isEqualTo(9);
    }

    @Test
    void anImportThatStopsAtAnyStepIsFinishedByTheNext() throws IOException {
        Credentials user = Credentials.fresh();
        LegacyServer legacy = new LegacyServer(folder);
        legacy.save(LegacyServer.account(user, 1, dashboard(onPin("GAUGE", 1, "V1", "value: '7'"))));
        legacy.record(user.email(), "1-0_v1_minute", T0, 1);
        String points = "select count(*) from telemetry.minutes where count = 1";
        long before = postgres.number(points);

        for (int steps = 0; steps < 4; steps++) {
            int[] left = {steps};
            assertThatThrownBy(() -> legacy.importInto(node.database(), () -> left[0]-- == 0))
                    .hasMessageContaining("was stopped");
        }
        assertThat(legacy.importInto(node.database()).findings()).isEmpty();

        assertThat(app(user).sync("1")).containsExactly("1-0·vw·1·7");
        assertThat(postgres.number(points)).isEqualTo(before + 1);
    }

    @Test
    void aUserWhosePasswordHasYetToBeHashedIsToldToTryAgain() throws IOException {
        Credentials user = Credentials.fresh();
        LegacyServer legacy = new LegacyServer(folder);
        legacy.save(LegacyServer.account(user, 1));
        String stored = "select count(*) from session.account where email = '" + user.email() + "'";
        assertThatThrownBy(() -> legacy.importInto(node.database(), () -> postgres.number(stored) > 0))
                .hasMessageContaining("was stopped");

        // More tries than wrong passwords are allowed.
        List<Integer> answers = IntStream.range(0, 11)
                .mapToObj(attempt ->
                        closing(endpoint.app()).request(2, user.login()).status())
                .toList();
        legacy.importInto(node.database());

        assertThat(answers).containsOnly(19);
        app(user);
    }

    @Test
    void aSecondImportIsRefusedWhileOneRuns() {
        LegacyServer sample = new LegacyServer(LegacyServer.SAMPLE);
        postgres.holding(
                "select pg_advisory_xact_lock(hashtextextended('pinrelay.import', 0))",
                () -> assertThatThrownBy(() -> sample.importInto(node.database()))
                        .hasMessageContaining("another import"));
    }

    @Test
    void whatIsPastOurLimitsComesWholeAndABadPartCostsOnlyItself() throws IOException {
        Credentials user = Credentials.fresh();
        String large = "x".repeat(30_000);
        ObjectNode dashboard = dashboard(
                "tags: [{id: 100000, name: 'A'}, {id: 100001, name: 'A'}, {id: 7}],"
                        + " pinsStorage: {'0-v9': 'old', '0-v1': 'stale', '0-v9-ON_LABEL': 'On', '0-v9-color': 'red'}",
                onPin("GAUGE", 1, "V1", "value: '1', label: '" + large + "'"),
                onPin("GAUGE", 2, "V300"),
                onPin("GAUGE", 1, "V3"),
                onPin(
                        "TABLE",
                        4,
                        "V4",
                        "value: 'add\\u00001\\u0000a\\u0000b', rows: [{id: 1, name: 'a', isSelected: false}]"),
                widget("DEVICE_TILES", 5, "tiles: [{deviceId: 1, pin: {pinType: 'VIRTUAL', pin: 5, value: 'tile'}}]"));
        dashboard
                .putArray("devices")
                .addAll(IntStream.range(0, 60)
                        .mapToObj(id -> device(id).put("name", "n".repeat(70)).put("token", user.email() + id))
                        .toList());
        LegacyServer legacy = new LegacyServer(folder);
        legacy.save(LegacyServer.account(user, 1, dashboard));

        assertThat(legacy.importInto(node.database()).findings())
                .map(line -> line.replace(user.email() + ": dashboard 1: ", ""))
                .containsExactly(
                        "problem: widget 2 is left out: a pin number is 0 to 255",
                        "problem: widget 1 is left out: an earlier one has the same id",
                        "problem: tag 7 is left out: tag ids start at 100000",
                        "note: the stored value 1-0-v9-color is skipped: not a value of that property",
                        "note: tag 100001 is called \"A 100001\" here, since another tag has its name");

        assertThat(loginStatus(user.email() + 59)).isEqualTo(200);
        App app = app(user);
        JsonNode profile = app.load("");
        assertThat(profile.at("/dashBoards/0/widgets/0/label").asText()).isEqualTo(large);
        assertThat(profile.at("/dashBoards/0/widgets/0/value").asText()).isEqualTo("1");
        assertThat(profile.at("/dashBoards/0/widgets/1/rows/0/isSelected").toString())
                .isEqualTo("false");
        assertThat(profile.at("/dashBoards/0/devices/59/name").asText()).hasSize(70);
        assertThat(profile.get("pinsStorage"))
                .isEqualTo(Json.object("'1-0-v9': 'old', '1-0-v9-onLabel': 'On', '1-1-v5': 'tile'"));
        app.ok(35, "1·5");
        app.request(42, "1·" + device(60), 6);
    }

    @Test
    void administratorsStaySoUnlessAnyoneKnowsTheirPassword() throws IOException {
        LegacyServer legacy = new LegacyServer(folder);
        legacy.save(LegacyServer.account(Credentials.of("a@example.com", "admin"), 1)
                .put("isSuperAdmin", true));
        legacy.save(
                LegacyServer.account(Credentials.of("b@example.com", "own"), 1).put("isSuperAdmin", true));
        legacy.save(LegacyServer.account(Credentials.of("owner@example.com", "own"), 1));
        legacy.save(LegacyServer.account(new Credentials("facebook@example.com", ""), 1));

        assertThat(legacy.importInto(node.database()).findings())
                .containsExactly(
                        "note: a@example.com: its password is \"admin\", so it is not made an administrator: change that password",
                        "note: facebook@example.com: has no password, as with a Facebook login: pinrelay user reset-password gives it one");
        String admins = "select count(*) from session.account where admin and email like '%@example.com'";
        assertThat(postgres.number(admins)).isEqualTo(2);
        assertThat(postgres.number(admins + " and email in ('b@example.com', 'owner@example.com')"))
                .isEqualTo(2);
        assertThat(closing(endpoint.app())
                        .request(2, "facebook@example.com··Android·2.27.0·Blynk")
                        .status())
                .isNotEqualTo(200);
    }

    private App app(Credentials user) {
        return closing(endpoint.app()).login(user);
    }

    private int loginStatus(String token) {
        try (Device board = endpoint.device()) {
            int status = board.request(29, token).status();
            if (status == 200) {
                board.hangUp();
            }
            return status;
        }
    }

    private static void respellIds(JsonNode dashboard) {
        ((ObjectNode) dashboard).put("id", dashboard.get("id").asText());
        dashboard
                .path("devices")
                .forEach(device ->
                        ((ObjectNode) device).put("id", device.get("id").asDouble()));
        dashboard
                .path("widgets")
                .forEach(widget ->
                        ((ObjectNode) widget).put("id", widget.get("id").asText()));
    }

    private static JsonNode withoutPresence(JsonNode profile) {
        profile.findParents("token")
                .forEach(device -> ((ObjectNode) device).remove(List.of("status", "connectTime", "disconnectTime")));
        return profile;
    }

    private static List<Point> minutes(double... values) {
        return IntStream.range(0, values.length)
                .mapToObj(i -> new Point(values[i], T0 + i * MINUTE))
                .toList();
    }

    private static List<Point> join(List<Point> first, List<Point> then) {
        List<Point> all = new ArrayList<>(first);
        all.addAll(then);
        return all;
    }
}
