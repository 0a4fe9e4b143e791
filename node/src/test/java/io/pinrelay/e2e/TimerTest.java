package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Rules.eventor;
import static io.pinrelay.e2e.client.Rules.push;
import static io.pinrelay.e2e.client.Rules.rule;
import static io.pinrelay.e2e.client.Rules.secondOfUtcDay;
import static io.pinrelay.e2e.client.Rules.set;
import static io.pinrelay.e2e.client.Rules.when;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.testkit.TestPostgres;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Timers and time rules, on a node of their own, whose clock and restarts disturb no other test. */
class TimerTest {
    private static final String WAITING_FOR_A_LOCK =
            "select count(*) from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";

    private static TestPostgres postgres;

    private static TestNode node;

    @BeforeAll
    static void start() {
        postgres = TestNode.newDatabase();

        node = new TestNode(postgres, TestNode.GENEROUS);
    }

    @AfterAll
    static void stop() throws IOException {
        node.close();
    }

    @Test
    void aTimerWritesItsValuesToTheDeviceAndTheApps() {
        try (Account account = account(timer(1, 5, 10))) {
            Device device = account.device(0);
            node.advanceSeconds(5);
            device.expect(20, 7777, "vw·1·on");
            account.app().expect(20, 7777, "1-0·vw·1·on");
            node.advanceSeconds(5);
            device.expect(20, 7777, "vw·1·off");
            assertThat(device.sync("vr·1")).containsExactly("vw·1·off");
        }
    }

    @Test
    void lateFiringsComeInOrderAndOnesAMinuteLateNotAtAll() {
        try (Account account = account(timer(1, 30, 11), timer(2, 10, 3_600))) {
            node.advanceSeconds(70);
            account.app().expect(20, 7777, "1-0·vw·1·off");
            account.app().expect(20, 7777, "1-0·vw·1·on");
            account.app().expectNothing();
        }
    }

    @Test
    void aTimerDoesNotReachBackToBeforeItWasSetOrItsDashboardActive() {
        try (Account account = node.newAccount().withInactive(dashboard(timer(1, 2, 8)))) {
            node.advanceSeconds(4);
            account.app().activate(1);
            account.app().ok(33, "1·" + timer(2, -1, 3_600));
            node.advanceSeconds(4);
            account.app().expect(20, 7777, "1-0·vw·1·off");
            account.app().expectNothing();
        }
    }

    @Test
    void aTimerOnATagWritesToEachOfItsDevices() {
        ObjectNode tagged = dashboard(
                "tags: [{id: 100000, name: 'All', deviceIds: [0, 1]}]",
                timer(1, 5, 3_600).put("deviceId", 100_000));
        try (Account account = node.newAccount().with(tagged)) {
            List<Device> devices = List.of(account.device(0), account.device(1));
            node.advanceSeconds(5);
            devices.forEach(device -> device.expect(20, 7777, "vw·1·on"));
        }
    }

    @Test
    void aTimeRuleFiresAtItsLocalTimeOnItsDays() {
        ZonedDateTime local = node.now().plusSeconds(5).atZone(ZoneId.of("Asia/Kathmandu"));
        String trigger = "triggerTime: {localTime: '%s', tzName: 'Asia/Kathmandu', days: [%d]}";
        String today =
                trigger.formatted(local.toLocalTime(), local.getDayOfWeek().getValue());
        String tomorrow = trigger.formatted(
                local.toLocalTime(), local.getDayOfWeek().plus(1).getValue());
        try (Account account = account(eventor(rule(tomorrow, set(1, "tomorrow")), rule(today, set(1, "today"))))) {
            node.advanceSeconds(5);
            account.app().expect(20, 7777, "1-0·vw·1·today");
            account.app().expectNothing();
        }
    }

    @Test
    void aClockThatIsSetBackRepeatsNothing() {
        try (Account account = account(timer(1, 2, 5))) {
            node.advanceSeconds(2);
            account.app().expect(20, 7777, "1-0·vw·1·on");
            node.advanceSeconds(-2);
            account.app().ok(33, "1·" + onPin("LED", 9, "V9"));
            node.advanceSeconds(5);
            account.app().expect(20, 7777, "1-0·vw·1·off");
        }
    }

    @Test
    void aDeviceThatWasReconnectingStillGetsTheWrite() {
        try (Account account = account(timer(1, 2, 3_600))) {
            node.advanceSeconds(2);
            account.app().expect(20, 7777, "1-0·vw·1·on");
            node.restart(TestNode.GENEROUS);
            account.moveTo(node.endpoint());
            account.device(0).expect(20, 7777, "vw·1·on");
            account.device(0).expectNothing();
        }
    }

    @Test
    void acrossARestartATimerFiresOnceWithNobodyConnected() {
        try (Account account = account(
                timer(1, 2, 3_600),
                timer(2, 20, 3_600),
                timer(3, 900, 3_600),
                eventor(when(5, "type: 'GT', value: 30", set(6, "alarm"))))) {
            Device device = account.device(0);
            device.send(20, 2, "vw·5·31");
            device.expect(20, 888, "vw·6·alarm");
            node.advanceSeconds(2);
            device.expect(20, 7777, "vw·1·on");
            device.write("vw·1·by hand");

            node.restart(TestNode.GENEROUS, Duration.ofSeconds(28));
            account.moveTo(node.endpoint());
            awaitFirings(account, 2);
            // Long enough for an account without timers to leave memory.
            node.pass(Duration.ofMinutes(10));
            node.advanceSeconds(270);
            awaitFirings(account, 3);

            node.advanceSeconds(60);
            device = account.device(0);
            assertThat(device.sync("vr·1·2·3")).containsExactly("vw·1·by hand", "vw·2·on", "vw·3·on");
            // Nor does a rule that had fired fire again.
            device.write("vw·5·32");
        }
    }

    @Test
    void aClaimThatCommitsAfterItsTimeOutStillFiresOnce() {
        postgres.execute("""
                create function at_commit() returns trigger language plpgsql as $$ begin
                    perform pg_advisory_xact_lock(1);
                    return null;
                end $$;
                create constraint trigger at_commit after insert on session.firing
                deferrable initially deferred for each row execute function at_commit()""");
        String trigger =
                "triggerTime: {time: %d}".formatted(secondOfUtcDay(node.now().plusSeconds(2)));
        try (Account account = account(eventor(rule(trigger, set(1, "on"), push("In doubt"))))) {
            postgres.holding("select pg_advisory_xact_lock(1)", () -> {
                node.advanceSeconds(2);
                await().until(() -> postgres.number(WAITING_FOR_A_LOCK) == 2);
            });
            account.app().expect(20, 7777, "1-0·vw·1·on");
            account.app().expectNothing();
            assertThat(postgres.number("select sum(times) from job.log where summary like '%In doubt'"))
                    .isOne();
        } finally {
            postgres.execute("drop function at_commit cascade");
        }
    }

    @Test
    void withoutPostgresATimerFiresOnceNoOtherNodeCouldMakeItUp() {
        postgres.execute("""
                create sequence attempts;
                create function refuse() returns trigger language plpgsql as $$ begin
                    raise 'attempt %', nextval('attempts');
                end $$;
                create trigger refuse before insert on session.firing execute function refuse()""");
        try (Account account = account(timer(1, 2, 3_600))) {
            node.advanceSeconds(2);
            await().until(() -> postgres.number("select last_value from attempts") > 4);
            account.app().expectNothing();
            node.advanceSeconds(60);
            account.app().expect(20, 7777, "1-0·vw·1·on");
        } finally {
            postgres.execute("drop function refuse cascade");
        }
    }

    @Test
    void aTimerThatWasStoredBeforeTimersRanFiresAfterTheUpgrade() throws IOException {
        try (Account account = account(timer(1, 10, 3_600));
                var migration = getClass().getResourceAsStream("/db/session/V2__rules.sql")) {
            postgres.execute("drop table session.firing; alter table session.dashboard drop unattended;"
                    + new String(migration.readAllBytes(), UTF_8));
            node.restart(TestNode.GENEROUS, Duration.ofSeconds(10));
            awaitFirings(account, 1);
        }
    }

    /** Looks in Postgres, since a login would load the account. */
    private static void awaitFirings(Account account, int count) {
        String sql = "select count(*) from session.firing join session.account a on a.id = account where email = '%s'";
        await().until(() -> postgres.number(sql.formatted(account.credentials().email())) == count);
    }

    private static Account account(ObjectNode... widgets) {
        return node.newAccount().with(dashboard(widgets));
    }

    /** A timer on a virtual pin, which writes on and off this many seconds from now. */
    private static ObjectNode timer(int pin, int start, int stop) {
        return onPin("TIMER", pin, "V" + pin, "startValue: 'on', stopValue: 'off'")
                .put("startTime", secondOfUtcDay(node.now().plusSeconds(start)))
                .put("stopTime", secondOfUtcDay(node.now().plusSeconds(stop)));
    }
}
