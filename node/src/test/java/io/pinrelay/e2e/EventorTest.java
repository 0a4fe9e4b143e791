package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Rules.eventor;
import static io.pinrelay.e2e.client.Rules.rule;
import static io.pinrelay.e2e.client.Rules.set;
import static io.pinrelay.e2e.client.Rules.when;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rules on pins. */
class EventorTest extends OnSharedNode {
    private static final String ABOVE_30 = "type: 'GT', value: 30";

    /** The last column is the values, and a star marks each that fires. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            type: 'GT', value: 30                  | 30 30.5* 31 29 +3.1e1*
            type: 'GTE', value: 30                 | 29.9 30* 31
            type: 'LT', value: 1                   | off 1 0* nan -1*
            type: 'LTE', value: 1                  | 0·0 1.1 1*
            type: 'EQ', value: 0                   | text 0.0* 0 1 -0*
            type: 'NEQ', value: 5                  | text 5 4* 6
            type: 'BETWEEN', left: 1, right: 3     | 1 3 2*
            type: 'NOT_BETWEEN', left: 1, right: 3 | text 1 3 4* 0
            type: 'STR_EQUAL', value: 'öffne'      | offne öffne* öffne öffnet öffne*
            type: 'STR_NOT_EQUAL', value: 'ok'     | ok bad* worse ok bad*
            type: 'CHANGED'                        | 1* 1 2* 3* a* b* b
            type: 'UNKNOWN'                        | 0 1
            """)
    void aRuleFiresWhenItsConditionTurnsTrue(String condition, String values) {
        Device device = account(eventor(when(1, condition, set(2, "on")))).device(0);
        for (String value : values.split(" ", -1)) {
            assertThat(answersTo(device, value.replace("*", "")))
                    .as(value)
                    .isEqualTo(value.endsWith("*") ? List.of("vw·2·on") : List.of());
        }
    }

    @Test
    void whatARuleWritesIsStoredAndSetsOffNoOtherRule() {
        Device device = account(
                        eventor(when(1, "type: 'CHANGED'", set(2, "a")), when(2, "type: 'CHANGED'", set(1, "b"))))
                .device(0);
        assertThat(answersTo(device, "1")).containsExactly("vw·2·a");
        assertThat(device.sync("vr·1·2")).containsExactly("vw·1·1", "vw·2·a");
    }

    @Test
    void appsEndUpWithTheValueOfARuleThatAnswersOnItsOwnPin() {
        Account account = account(eventor(when(1, ABOVE_30, set(1, "0")), when(1, ABOVE_30, set(2, "on"))));
        assertThat(answersTo(account.device(0), "35")).containsExactly("vw·1·0", "vw·2·on");
        assertThat(account.app().drain()).map(Frame::text).containsExactly("1-0·vw·1·35", "1-0·vw·1·0", "1-0·vw·2·on");
    }

    @Test
    void anAppsWriteSetsRulesOffToo() {
        Account account = account(eventor(when(1, ABOVE_30, set(2, "on"))));
        Device device = account.device(0);
        account.app().send(20, 5, "1-0·vw·1·31");
        device.expect(20, 5, "vw·1·31");
        device.expect(20, 888, "vw·2·on");
        account.app().expect(20, 888, "1-0·vw·2·on");
    }

    @Test
    void onlyTheActiveRulesOfAnActiveDashboardRunAndOnlyForTheirDevice() {
        Account account = inactiveAccount(eventor(
                when(1, ABOVE_30, set(2, "on")),
                when(1, ABOVE_30, set(3, "on")).replace("isActive: true", "isActive: false")));
        Device device = account.device(0);
        Device other = account.device(1);
        assertThat(answersTo(device, "31")).isEmpty();
        account.app().activate(1);
        assertThat(answersTo(other, "31")).isEmpty();
        assertThat(answersTo(device, "31")).containsExactly("vw·2·on");
    }

    @Test
    void anEditRearmsOnlyTheRulesThatItChanges() {
        Account account = account(eventor(when(1, ABOVE_30, set(2, "on")), when(1, ABOVE_30, set(3, "on"))));
        Device device = account.device(0);
        assertThat(answersTo(device, "35")).hasSize(2);
        account.app().drain();
        account.app()
                .ok(
                        34,
                        "1·"
                                + eventor(
                                        when(1, "type: 'GT', value: 32", set(3, "on")),
                                        when(1, ABOVE_30, set(2, "on"))));
        assertThat(answersTo(device, "35")).containsExactly("vw·3·on");
    }

    @Test
    void aRuleSetsAPropertyAndOneThatIsNonsenseStopsNothing() {
        String property = "{type: 'SET_PROP', pin: {pinType: 'VIRTUAL', pin: 2}, property: 'COLOR', value: '%s'}";
        Account account = account(
                onPin("LED", 1, "V2"),
                eventor(when(1, ABOVE_30, property.formatted("reddish"), property.formatted("#FF0000"))));
        account.device(0).write("vw·1·31");
        account.app().expect(19, 888, "1-0·2·color·#FF0000");
        account.app().expect(20, 2, "1-0·vw·1·31");
        assertThat(account.app().json(70, "1·1").get("color").asInt()).isEqualTo(0xFF0000FF);
    }

    @Test
    void aPropertyOfAPhysicalPinDoesNotLandOnTheVirtualPinOfThatNumber() {
        String action = "{type: 'SET_PROP', pin: {pinType: 'DIGITAL', pin: 2}, property: 'COLOR', value: '#FF0000'}";
        Account account = account(onPin("LED", 1, "V2"), eventor(when(1, ABOVE_30, action)));
        account.device(0).write("vw·1·31");
        account.app().expect(20, 2, "1-0·vw·1·31");
        account.app().expectNothing();
    }

    @Test
    void aPhysicalPinThatARuleWritesIsAnOutput() {
        String action = "{type: 'SETPIN', pin: {pinType: 'DIGITAL', pin: 13}, value: '1'}";
        Device device = account(eventor(when(1, ABOVE_30, action))).device(0);
        device.expect(20, 1, "pm·13·out");
        assertThat(answersTo(device, "31")).containsExactly("dw·13·1");
    }

    @Test
    void aRuleThatCouldNeverRunIsRefusedButAHalfMadeOneIsKept() {
        App app = account().app();
        app.request(33, "1·" + eventor(rule("triggerTime: {localTime: '6 am', tzName: 'UTC'}", set(1, "1"))), 11);
        app.request(33, "1·" + eventor(rule("triggerOffline: {seconds: 'ten'}", set(1, "1"))), 11);
        app.ok(33, "1·" + eventor("{isActive: true}", "7", "null", when(1, "", "{type: 'SETPIN'}")));
    }

    @Test
    void aRulesWriteRearmsTheRulesOfItsPin() {
        Device device = account(eventor(when(1, ABOVE_30, set(1, "0")))).device(0);
        assertThat(answersTo(device, "31")).containsExactly("vw·1·0");
        assertThat(answersTo(device, "31")).containsExactly("vw·1·0");
    }

    @Test
    void tooManyRulesActionsOrWebhooksAreRefused() {
        App app = account(IntStream.range(100, 200)
                        .mapToObj(id -> onPin("WEBHOOK", id, "V1"))
                        .toArray(ObjectNode[]::new))
                .app();
        app.request(33, "1·" + onPin("WEBHOOK", 1, "V1"), 6);
        app.request(33, "1·" + eventor(Collections.nCopies(101, "{}").toArray(String[]::new)), 6);
        app.request(
                33,
                "1·"
                        + eventor(when(
                                1,
                                ABOVE_30,
                                Collections.nCopies(21, set(2, "1")).toArray(String[]::new))),
                6);
    }

    private static List<String> answersTo(Device device, String value) {
        device.send(20, 2, "vw·1·" + value);
        List<Frame> frames = device.drain();
        assertThat(frames).allMatch(frame -> frame.command() == 20 && frame.id() == 888);
        return frames.stream().map(Frame::text).toList();
    }
}
