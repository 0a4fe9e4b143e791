package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.widget;
import static io.pinrelay.e2e.client.Rules.eventor;
import static io.pinrelay.e2e.client.Rules.push;
import static io.pinrelay.e2e.client.Rules.set;
import static io.pinrelay.e2e.client.Rules.when;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.e2e.client.Rules;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Rules as a list in the web API, and what they then do. */
class ApiRuleTest extends ThroughOtherNode {
    private static final String RULES = DASHBOARD + "/rules";
    private static final String ON_V1 = "type: 'EVENTOR', triggerPin: {pinType: 'VIRTUAL', pin: 1}";
    private static final String WARM = ON_V1 + ", condition: {type: 'GT', value: 30}";
    private static final String V2 = "pinType: 'VIRTUAL', pin: 2";

    @Test
    void rulesForTwoDevicesAreAddedSwitchedOffAndDeleted() {
        given(onPin("SLIDER", 1, "V9", "y: 3, height: 2"));
        Device first = account.device(0);
        Device second = account.device(1);
        String ofFirst = add(WARM + does(set(2, "fan")));
        String ofSecond = add(WARM + ", deviceId: 1" + does(set(2, "pump")));
        assertThat(each(api.get(RULES).ok(), "deviceId")).containsExactly("0", "1");
        assertHas(api.get(DASHBOARD + "/widgets/2").ok(), "type: 'EVENTOR', y: 5");

        assertThat(warmUp(first)).containsExactly("vw·2·fan");
        assertThat(warmUp(second)).containsExactly("vw·2·pump");

        ObjectNode rule = (ObjectNode) api.get(ofSecond).ok();
        assertThat(api.put(ofSecond, rule.put("isActive", false)).ok()).isEqualTo(rule);
        api.delete(ofFirst).ok();
        api.delete(ofFirst).refused(404);
        assertThat(warmUp(first)).isEmpty();
        assertThat(warmUp(second)).isEmpty();

        api.put(ofSecond, rule.put("isActive", true)).ok();
        assertThat(warmUp(second)).containsExactly("vw·2·pump");
    }

    @Test
    void anAppsRulesKeepTheirIdsAndWhatHasFired() {
        given(eventor(when(1, "type: 'GT', value: 30.0", set(2, "fan")), when(3, "type: 'CHANGED'", push("Hi"))));
        Device device = account.device(0);
        assertThat(warmUp(device)).hasSize(1);
        List<String> ids = each(api.get(RULES).ok(), "id");

        api.put(RULES + "/" + ids.get(0), WARM + does(set(2, "fan"))).ok();
        api.put(RULES + "/" + ids.get(1), ON_V1 + ", condition: {type: 'LT', value: 0}" + does(push("Frost")))
                .ok();
        assertThat(each(api.get(RULES).ok(), "id")).isEqualTo(ids);
        device.write("vw·1·32");
    }

    @Test
    void aTimerFiresUnlessItIsSwitchedOff() {
        given();
        Device device = account.device(0);
        String at = "type: 'TIMER', " + V2 + ", startTime: "
                + Rules.secondOfUtcDay(home.now().plusSeconds(2));
        String off = add(at + ", startValue: 'off', isActive: false");
        String on = add(at + ", startValue: 'on'");

        home.advanceSeconds(2);
        device.expect(20, 7777, "vw·2·on");
        api.delete(on).ok();
        api.delete(off).ok();
        device.expectNothing();
    }

    @Test
    void aRuleThatWouldNotRunIsRefusedWithItsCause() {
        given();
        String acts = does(push("Hi"));
        String time = "type: 'EVENTOR', triggerTime: ";
        String hook = "type: 'WEBHOOK', " + V2;
        Map.ofEntries(
                        Map.entry("type: 'EVENTOR'" + acts, "exactly one of"),
                        Map.entry(WARM + ", triggerOffline: {seconds: 5}" + acts, "exactly one of"),
                        Map.entry(WARM + ", deviceId: 7" + acts, "deviceId 7"),
                        Map.entry(WARM, "needs an action"),
                        Map.entry(ON_V1 + acts, "needs a condition"),
                        Map.entry(ON_V1 + ", condition: {type: 'GT', value: '21,5'}" + acts, "GT needs a number"),
                        Map.entry(ON_V1 + ", condition: {type: 'BETWEEN', left: 5, right: 1}" + acts, "smaller"),
                        Map.entry(WARM + does(push("Hi") + "," + set(2, "")), "action 2: SETPIN needs a value"),
                        Map.entry(
                                WARM + does("{type: 'SET_PROP', pin: {" + V2 + "}, property: 'color', value: 'red'}"),
                                "action 1"),
                        Map.entry(time + "{localTime: '06:30', tzName: 'Berlin'}" + acts, "tzName"),
                        Map.entry(time + "{localTime: '06:30', tzName: 'UTC', days: [0]}" + acts, "1 for Monday"),
                        Map.entry(time + "{time: 60}" + does("{type: 'MAIL'}"), "only SETPIN and NOTIFY"),
                        Map.entry("type: 'EVENTOR', triggerOffline: {}" + acts, "offline for"),
                        Map.entry("type: 'TIMER', " + V2, "startTime or a stopTime"),
                        Map.entry("type: 'TIMER', " + V2 + ", stopTime: 60", "needs a stopValue"),
                        Map.entry(hook + ", url: 'example.com/hook'", "http[s]://"),
                        Map.entry(hook + ", url: 'https://example.com', body: 'x'", "Content-Type"))
                .forEach((rule, cause) ->
                        assertThat(api.post(RULES, rule).refused(400)).as(rule).contains(cause));
        assertThat(api.get(DASHBOARD + "/widgets").ok()).isEmpty();
    }

    @Test
    void theListSaysWhichStoredRulesDoNotRun() {
        String rule = when(1, "type: 'CHANGED'", push("Hi"));
        given(eventor(rule, rule), eventor(rule).put("id", 91), widget("NOTIFICATION", 5, ""));
        String orphan = add(WARM + ", deviceId: 1" + does(push("Hi")));
        api.delete(DASHBOARD + "/devices/1").ok();

        JsonNode rules = api.get(RULES).ok();
        assertThat(each(rules, "id")).doesNotHaveDuplicates();
        assertThat(each(rules, "problem"))
                .containsExactly(
                        "",
                        "",
                        "deviceId 1 stands for no device of the dashboard",
                        "only the dashboard's first EVENTOR widget runs",
                        "");
        assertHas(
                api.put(orphan, ((ObjectNode) rules.get(2)).put("isActive", false))
                        .ok(),
                "isActive: false");
        api.post(RULES, "type: 'NOTIFICATION'").refused(409);
        assertHas(
                api.put(RULES + "/5", "type: 'NOTIFICATION', priority: 'high'").ok(), "id: '5', priority: 'high'");
        assertHas(api.get(DASHBOARD + "/widgets/5").ok(), "width: 2, priority: 'high'");
    }

    @Test
    void anEventorStaysSmallEnoughForAnAppToSave() {
        given();
        String large = WARM + does(push("x".repeat(8_000)));
        add(large);
        add(large);
        assertThat(api.post(RULES, large).refused(400)).contains("20 KiB");
        app.ok(34, "1·" + app.json(70, "1·1"));
    }

    /** Gives the new rule's path. */
    private String add(String rule) {
        return RULES + "/" + api.post(RULES, rule).ok().get("id").asText();
    }

    private static String does(String actions) {
        return ", actions: [" + actions + "]";
    }

    private static List<String> warmUp(Device device) {
        device.send(20, 2, "vw·1·20");
        device.send(20, 2, "vw·1·31");
        return device.drain().stream().map(Frame::text).toList();
    }
}
