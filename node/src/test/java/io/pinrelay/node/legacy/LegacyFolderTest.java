package io.pinrelay.node.legacy;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.e2e.client.Json;
import io.pinrelay.node.legacy.LegacyServer.Outcome;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is made of a folder as users bring it, shown by dry runs. */
class LegacyFolderTest {
    private static final String ALICE = "alice@example.com";
    private static final String BOB = "bob@example.com";
    private static final String ALL_ACCOUNTS =
            "Accounts: 2 new, 0 changed, 0 unchanged, with 3 dashboards and 5 devices";

    @TempDir
    Path temp;

    LegacyServer legacy;

    @BeforeEach
    void copySample() throws IOException {
        legacy = LegacyServer.copyOfSample(temp.resolve("unzipped/blynk"));
    }

    @Test
    void theWrongFolderIsNamedWithTheRightOne() throws IOException {
        Path right = legacy.folder().toRealPath();
        Files.createDirectories(temp.resolve("__MACOSX"));
        Files.writeString(temp.resolve("__MACOSX/._x.user"), "");
        Files.copy(
                legacy.fileOf(BOB),
                Files.createDirectory(right.resolve("deleted")).resolve("eve.user"));

        for (String wrong : List.of("..", "../..", "data", "data/" + ALICE, "backup", "deleted")) {
            assertThatThrownBy(() -> LegacyFolder.open(right.resolve(wrong).normalize()))
                    .hasMessageContaining("expected a legacy server's data folder")
                    .hasMessageEndingWith("Did you mean " + right + "?");
        }
        assertThatThrownBy(() -> LegacyFolder.open(temp.resolve("__MACOSX"))).hasMessageContaining("data.folder");
        assertThatThrownBy(() -> LegacyFolder.open(temp.resolve("none"))).hasMessageContaining("no such file");
        assertThatThrownBy(() -> LegacyFolder.open(legacy.fileOf(BOB))).hasMessageContaining("is a file");
    }

    @Test
    void aFileThatIsCutAnywhereCountsAsCutShort() throws IOException {
        Path cut = legacy.fileOf(BOB);
        try (FileChannel file = FileChannel.open(cut, StandardOpenOption.WRITE)) {
            for (long length = file.size() - 1; length >= 0; length--) {
                file.truncate(length);
                assertThat(catchThrowableOfType(Unreadable.class, () -> AccountFile.read(cut)).cutShort)
                        .as("cut after %d bytes", length)
                        .isTrue();
            }
        }
    }

    @Test
    void aFileThatIsCutShortGivesWayToItsNewestWholeBackup() throws IOException {
        Files.writeString(legacy.fileOf(BOB), "{\"name\":\"bob@exa");
        Files.writeString(legacy.folder().resolve("backup/" + BOB + ".Blynk.user.2027-01-03"), "");
        Files.writeString(legacy.folder().resolve("backup/" + BOB + ".Blynk.user.2026-12-31"), "{}");

        Outcome outcome = legacy.dryRun();

        assertThat(outcome.lines()).contains(ALL_ACCOUNTS);
        assertThat(outcome.findings())
                .containsExactly(
                        "note: backup/bob@example.com.Blynk.user.2027-01-03: it is skipped: it is empty",
                        "note: bob@example.com.Blynk.user: it is cut short, so backup/bob@example.com.Blynk.user.2027-01-02 is used in its place");
    }

    @Test
    void otherDamageIsAProblemEvenWithABackup() throws IOException {
        String bob = Files.readString(legacy.fileOf(BOB));
        for (byte[] damaged : List.of(bob.replace("☀", "").getBytes(ISO_8859_1), (bob + "}").getBytes(UTF_8))) {
            Files.write(legacy.fileOf(BOB), damaged);
            assertThat(legacy.dryRun().findings())
                    .singleElement()
                    .asString()
                    .startsWith("problem: bob@example.com.Blynk.user: it is not JSON in UTF-8 at line 1");
        }
    }

    @Test
    void aBrokenAccountIsNamedWithoutItsSecretsAndTheRestGoOn() throws IOException {
        Files.writeString(legacy.fileOf("eve@example.com"), "{\"pass\": secret, \"email\": \"eve@example.com\"}");
        Files.writeString(legacy.fileOf("list@example.com"), "[]");
        Files.writeString(legacy.fileOf("nobody@example.com"), "{}");

        Outcome outcome = legacy.dryRun();

        assertThat(outcome.problems()).isEqualTo(3);
        assertThat(outcome.lines()).contains(ALL_ACCOUNTS).noneMatch(line -> line.contains("secret"));
        assertThat(outcome.findings().get(0))
                .startsWith("problem: eve@example.com.Blynk.user: the account is left out");
    }

    @Test
    void ofTwoFilesForOneAccountTheNewNameAndThenTheLaterCounts() throws IOException {
        Credentials bob = Credentials.of(BOB, "old");
        ObjectNode old = LegacyServer.account(bob, Long.MAX_VALUE).put("name", BOB);
        Files.writeString(
                legacy.folder().resolve("u_" + BOB + ".user"),
                old.remove(List.of("email", "appName")).toString());
        Files.writeString(
                legacy.folder().resolve("bob - Copy.user"),
                LegacyServer.account(bob, 1).toString());

        Outcome outcome = legacy.dryRun();

        assertThat(outcome.lines()).contains(ALL_ACCOUNTS);
        assertThat(outcome.findings())
                .containsExactly(
                        "note: bob - Copy.user: it is skipped: bob@example.com.Blynk.user holds the same account",
                        "note: u_bob@example.com.user: it is skipped: bob@example.com.Blynk.user holds the same account");
    }

    @Test
    void aDamagedFileUnderTheOldNameDoesNotMatterBesideANewOne() throws IOException {
        Files.writeString(legacy.folder().resolve("u_" + BOB + ".user"), "{");

        assertThat(legacy.dryRun().problems()).isZero();
    }

    @Test
    void noJunkInOneAccountStopsTheImport() throws IOException {
        JsonNode junk =
                Json.parse("[null, -1, 1e99, 99999999999, true, \"\\u0000\", [], [[]], [null], {}, {\"a\": {}}]");
        String alice = Files.readString(legacy.fileOf(ALICE));
        Random random = new Random(7);
        int copies = 150;
        for (int copy = 0; copy < copies; copy++) {
            ObjectNode account = (ObjectNode) Json.parse(alice);
            List<JsonNode> objects = objectsIn(account.get("profile")).toList();
            for (int i = 0; i < 12; i++) {
                ObjectNode object = (ObjectNode) objects.get(random.nextInt(objects.size()));
                List<String> fields =
                        object.propertyStream().map(Map.Entry::getKey).toList();
                object.set(fields.get(random.nextInt(fields.size())), junk.get(random.nextInt(junk.size())));
            }
            legacy.save(account.put("email", copy + "@example.com"));
        }

        assertThat(legacy.dryRun().lines()).anyMatch(line -> line.startsWith("Accounts: " + (copies + 2) + " new"));
    }

    private static Stream<JsonNode> objectsIn(JsonNode json) {
        return Stream.concat(
                Stream.of(json).filter(JsonNode::isObject), json.valueStream().flatMap(LegacyFolderTest::objectsIn));
    }

    @Test
    void historyThatCannotComeIsNamed() throws IOException {
        legacy.record(BOB, "77-0_v1_minute", 60_001, 1);
        legacy.record(BOB, "77-5_v1_minute", 60_000, Double.NaN);
        legacy.record(BOB, "77-9_v1_minute", 60_000, 1);
        legacy.record(BOB, "77-0_v256_minute", 60_000, 1);
        legacy.record("gone@example.com", "1-0_v1_minute", 60_000, 1);

        Outcome outcome = legacy.dryRun();

        assertThat(outcome.lines()).contains("History: 23 records");
        assertThat(outcome.findings())
                .containsExactlyInAnyOrder(
                        "problem: data/bob@example.com/history_77-0_v1_minute.bin: 1 damaged record left out. Was the file copied as text?",
                        "note: data/bob@example.com/history_77-5_v1_minute.bin: 1 record skipped: no number, or no time from 1970 on",
                        "note: data/bob@example.com: 1 file skipped: the device is gone, or the pin's history was erased here",
                        "problem: data/bob@example.com/history_77-0_v256_minute.bin: it is left out: expected a name such as history_1-0_v5_minute.bin",
                        "note: data/gone@example.com: it is skipped: it is no account's history");
    }

    @Test
    void anotherAppHasItsOwnAccountAndHistory() throws IOException {
        ObjectNode other =
                LegacyServer.account(Credentials.of(BOB, "x"), 1, dashboard()).put("appName", "Farm");
        Files.writeString(legacy.folder().resolve(BOB + ".Farm.user"), other.toString());
        legacy.record(BOB + "_Farm", "1-1_a0_daily", 0, 1);

        assertThat(legacy.dryRun().lines())
                .containsExactly(
                        "Accounts: 3 new, 0 changed, 0 unchanged, with 4 dashboards and 7 devices",
                        "History: 24 records",
                        "Passwords: 3 to hash");
    }

    @Test
    void aTokenGoesToOneDeviceOnly() throws IOException {
        ObjectNode twin = (ObjectNode) Json.parse(Files.readString(legacy.fileOf(BOB)));
        legacy.save(twin.put("email", "twin@example.com"));

        assertThat(legacy.dryRun().findings())
                .containsExactly(
                        "problem: twin@example.com: dashboard 77: the token of device 0 is left out: another device has the same",
                        "problem: twin@example.com: dashboard 77: the token of device 5 is left out: another device has the same");
    }
}
