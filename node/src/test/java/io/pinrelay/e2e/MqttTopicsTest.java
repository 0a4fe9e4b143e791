package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.chart;
import static io.pinrelay.e2e.client.Dashboards.onPin;
import static io.pinrelay.e2e.client.Dashboards.stream;
import static io.pinrelay.e2e.client.Dashboards.widget;
import static io.pinrelay.e2e.client.MqttDevice.V3;
import static io.pinrelay.e2e.client.MqttDevice.V5;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.e2e.client.Json;
import io.pinrelay.e2e.client.MqttDevice;
import io.pinrelay.e2e.client.Packet;
import io.pinrelay.e2e.client.Rules;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each topic of the MQTT API does. */
class MqttTopicsTest extends OnSharedNode {
    private static final String NAMED = "devices: [{id: 0, pinNames: {V1: 'Room Temperature', V2: 'Lüfter'}}, {id: 1}]";

    private Account account;
    private App app;

    @ParameterizedTest
    @ValueSource(ints = {V3, V5})
    void valuesGoBothWaysByPinAndByName(int version) {
        MqttDevice device = deviceOf(account(NAMED), version).subscribe("downlink/#");
        device.publish("ds/Room Temperature", "21.5");
        device.ask("ds/v1", "22");
        device.publish("ds/D13", "1");
        device.publish("ds/V255", "a··b" + "x".repeat(20_000));
        expectInApp("vw·1·21.5", "vw·1·22", "dw·13·1", "vw·255·a··b" + "x".repeat(20_000));

        app.send(20, 5, "1-0·vw·2·on");
        app.send(20, 6, "1-0·aw·0·1·" + "y".repeat(20_000));
        device.expect("downlink/ds/Lüfter", "on");
        device.expect("downlink/ds/A0", "1·" + "y".repeat(20_000));
        app.expectNothing();
    }

    @Test
    void aNewNameHoldsAtOnceAndASubscriberOfThePinStillHears() {
        MqttDevice device = deviceOf(account(NAMED), V3).subscribe("downlink/ds/+");
        MqttDevice byPin = another().subscribe("downlink/ds/V1");
        device.publish("ds/Room Temperature", "1");
        app.send(20, 5, "1-0·vw·1·2");
        device.expect("downlink/ds/Room Temperature", "2");
        byPin.expect("downlink/ds/V1", "2");

        app.drain();
        app.ok(
                43,
                "1·"
                        + Json.object(
                                "id: 0, name: 'Dev0', boardType: 'ESP8266', pinNames: {V3: 'Room Temperature', V1: 'T'}"));
        device.publish("ds/Room Temperature", "3");
        device.publish("ds/T", "4");
        expectInApp("vw·3·3", "vw·1·4");
        app.send(20, 5, "1-0·vw·1·5");
        device.expect("downlink/ds/T", "5");
    }

    @Test
    void aDimmedPinKeepsItsDigitalName() {
        MqttDevice device =
                deviceOf(account(onPin("SLIDER", 1, "D5", "pwmMode: true")), V3).subscribe("downlink/#");
        app.send(20, 5, "1-0·aw·5·128");
        device.expect("downlink/ds/D5", "128");
        assertThat(device.ask("get/ds", "D5")).containsExactly("downlink/ds/D5 128");
    }

    @Test
    void withoutASubscriptionAWriteIsStoredAndTheAppToldThatNobodyHeard() {
        MqttDevice device = deviceOf(account(), V5).subscribe("downlink/ds/V1");
        app.request(20, "1-0·vw·2·7", 7);
        assertThat(device.unsubscribe("downlink/ds/V1")).isZero();
        assertThat(device.unsubscribe("downlink/ds/V1")).isEqualTo(0x11);
        app.request(20, "1-0·vw·1·8", 7);
        assertThat(device.subscribe("downlink/#").ask("get/ds/all", ""))
                .containsExactly("downlink/ds/V1 8", "downlink/ds/V2 7");
    }

    @Test
    void aBatchKeepsItsDigitsAndABadEntryCostsNoOther() {
        MqttDevice device = deviceOf(account(NAMED), V3);
        device.publish("batch_ds", "{\"Room Temperature\": 21.50, \"V2\": true, \"V3\": [30.5, 50.4], \"V4\": \"é\"}");
        expectInApp("vw·1·21.50", "vw·2·1", "vw·3·30.5·50.4", "vw·4·é");
        assertThat(device.ask("batch_ds", "{\"Nobody\": 1, \"V5\": null, \"V6\": 6}"))
                .containsExactly("downlink/diag batch_ds: no pin is named \"Nobody\"");
        expectInApp("vw·6·6");
    }

    @Test
    void aBackdatedBatchEntersHistoryAtItsTimes() {
        Instant minute = node.passInto(ChronoUnit.MINUTES);
        MqttDevice device = deviceOf(account(chart(1, stream(0, "V1"))), V3);
        Instant first = minute.minusSeconds(600);
        Instant second = minute.minusSeconds(300);
        device.publish(
                "ds/V1/timestamped_batch",
                "[[%d, 2.5], [%d, 1]]".formatted(second.toEpochMilli(), first.toEpochMilli()));
        app.drain();
        assertThat(app.sync("1")).containsExactly("1-0·vw·1·2.5");
        node.passInto(ChronoUnit.MINUTES);
        Readings.expectPoints(app, "1·1·ONE_HOUR", Readings.point(1, first), Readings.point(2.5, second));
    }

    @Test
    void propertiesAndValuesAreSetAndErased() {
        MqttDevice device =
                deviceOf(account(onPin("GAUGE", 1, "V1", "label: 'Old'")), V3).subscribe("downlink/#");
        device.publish("ds/V1/prop/label", "New");
        app.expect(19, 1, "1-0·1·label·New");
        assertThat(app.load("1").at("/widgets/0/label").asText()).isEqualTo("New");
        device.publish("ds/V1/prop/label/erase", "");
        assertThat(app.load("1").at("/widgets/0/label").asText()).isEqualTo("Old");

        device.publish("ds/V1", "5");
        device.publish("ds/V1/erase", "");
        expectInApp("vw·1·5", "vw·1·");
        assertThat(device.ask("get/ds", "V1")).isEmpty();
    }

    @Test
    void answersAndDiagnosesReachTheDevicesOtherSubscribersButNoOtherDevice() {
        MqttDevice publisher = deviceOf(account(NAMED), V3);
        MqttDevice listener = another().subscribe("downlink/#");
        Device firmware = closing(endpoint.device()).login(account.token(0));
        MqttDevice neighbour = closing(new MqttDevice(endpoint.plainSocket()))
                .login(account.token(1))
                .subscribe("downlink/#");
        publisher.publish("batch_ds", "{\"V1\": 1, \"V2\": 2}");

        String diagnosis = "downlink/diag get/ds: no pin is named \"Nobody\"";
        assertThat(publisher.ask("get/ds", "Lüfter, Nobody,V1,V9\n")).containsExactly(diagnosis);
        assertThat(listener.drain())
                .containsExactly("downlink/ds/Lüfter 2", "downlink/ds/Room Temperature 1", diagnosis);
        firmware.expectNothing();
        neighbour.expectNothing();
    }

    @Test
    void anEventIsKeptAndFiresItsRule() {
        var eventor = Rules.eventor(Rules.rule("triggerEvent: {code: 'leak'}", Rules.set(1, "shut")));
        MqttDevice device = deviceOf(account(eventor), V3).subscribe("downlink/ds/#");
        assertThat(device.ask("event/leak", "cellar")).containsExactly("downlink/ds/V1 shut");
        app.drain();
        assertThat(app.json(50, "1·0").at("/events/0/description").asText()).isEqualTo("cellar");
    }

    /** At any time of the year, one of these has daylight saving time. */
    @ParameterizedTest
    @CsvSource({"Europe/Berlin, 60, M3.5.0", "Australia/Sydney, 600, M10.1.0"})
    void theTimeComesInTheZoneOfTheClockWidget(String zone, int standardOffset, String changeover) {
        MqttDevice device = deviceOf(account(widget("RTC", 1, "tzName: '" + zone + "'")), V3)
                .subscribe("downlink/utc/all/json");
        String[] answer = device.ask("get/utc/all/json", "").get(0).split(" ", 2);
        JsonNode time = Json.parse(answer[1]);
        assertThat(answer[0]).isEqualTo("downlink/utc/all/json");
        assertThat(time.get("time").asLong()).isEqualTo(node.now().toEpochMilli());
        OffsetDateTime local = OffsetDateTime.parse(time.get("iso8601").asText());
        assertThat(local.toEpochSecond()).isEqualTo(node.now().getEpochSecond());
        assertThat(time.get("tz_name").asText()).isEqualTo(zone);
        assertThat(time.get("tz_rule").asText()).contains(changeover);
        assertThat(time.get("tz_offset").asInt()).isEqualTo(standardOffset);
        assertThat(time.get("dst_offset").asInt()).isEqualTo(local.getOffset().getTotalSeconds() / 60 - standardOffset);
    }

    @Test
    void infoIsShownAndItsBufferBoundsWhatIsSent() {
        MqttDevice device = deviceOf(account(), V3).subscribe("downlink/#");
        device.publish("info/mcu", "{\"tmpl\": \"TMPL1\", \"ver\": \"0.1.2\", \"build\": null, \"rxbuff\": 30}");
        assertThat(app.json(50, "1·0").get("hardwareInfo").toString()).contains("\"TMPL1\"", "\"0.1.2\"");
        app.send(20, 5, "1-0·vw·1·" + "x".repeat(12));
        assertThat(device.receive().bytes()).hasSize(30);
        app.request(20, "1-0·vw·1·" + "x".repeat(13), 7);
    }

    @Test
    void aTimersWriteWaitsForTheSubscription() {
        int start = Rules.secondOfUtcDay(node.now().plusSeconds(2));
        Account timed = account(onPin("TIMER", 1, "V1", "startValue: 'on', stopTime: -1, startTime: " + start));
        node.advanceSeconds(2);
        timed.app().expect(20, 7777, "1-0·vw·1·on");
        MqttDevice device = deviceOf(timed, V3).subscribe("downlink/ds/V2");
        assertThat(device.subscribe("downlink/#").drain()).containsExactly("downlink/ds/V1 on");
        another().subscribe("downlink/#").expectNothing();
    }

    @ParameterizedTest
    @ValueSource(ints = {V3, V5})
    void aBadMessageIsExplainedAndChangesNothing(int version) {
        record Case(String topic, String payload, int code, String reason) {}
        MqttDevice device = deviceOf(account(), version);
        for (Case bad : List.of(
                new Case("ds/Nobody", "1", 0x90, "no pin is named \"Nobody\""),
                new Case("ds/V256", "1", 0x90, "no pin is named \"V256\""),
                new Case("ds/+", "1", 0x90, "no pin is named \"+\""),
                new Case("ds/V1", "", 0x99, "a write needs a value"),
                new Case("ds/V1/more", "1", 0x90, "a device cannot publish to this topic"),
                new Case("downlink/ds/V1", "1", 0x90, "a device cannot publish to this topic"),
                new Case("meta/Serial", "1", 0x90, "a device cannot publish to this topic"),
                new Case("ds/V1/prop/shape", "round", 0x99, "no such property"),
                new Case("ds/V1/timestamped_batch", "[1, 2]", 0x99, "readings are a list of [time, value]"),
                new Case("batch_ds", "{", 0x99, "broken JSON"),
                new Case("batch_ds", "", 0x99, "not a JSON object"),
                new Case("get/ds", "V1,".repeat(768) + "V1", 0x99, "a message names at most 768 pins"),
                new Case("info/mcu", "[]", 0x99, "not a JSON object"),
                new Case("event/", "", 0x99, "an event's code is 1 to 64 characters"))) {
            device.send(device.message(7, bad.topic(), bad.payload()));
            device.expect("downlink/diag", bad.topic() + ": " + bad.reason());
            device.expectAck(7, version == V5 ? bad.code() : 0);
        }
        assertThat(app.sync("1")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {V3, V5})
    void onlyTheDownlinkCanBeSubscribedTo(int version) {
        MqttDevice device = deviceOf(account(), version);
        for (String outside : List.of("#", "+/ds/V1", "ds/V1", "$SYS/#", "$share/all/downlink/#")) {
            assertThat(device.subscribe(outside, 0)).as(outside).isEqualTo(version == V5 ? 0x87 : 0x80);
        }
        assertThat(device.subscribe("downlink/#/V1", 0)).isEqualTo(version == V5 ? 0x8F : 0x80);
        app.request(20, "1-0·vw·1·1", 7);
        assertThat(device.subscribe("downlink/#", 2)).isEqualTo(1);
        assertThat(device.unsubscribe("downlink/#")).isZero();
    }

    @Test
    void theDownlinkKeepsToTheClientsReceiveMaximumAndPacketSize() {
        Account owner = account();
        app = owner.app();
        MqttDevice device = closing(new MqttDevice(endpoint.plainSocket(), V5))
                .withProperties("210001" + "2700000020")
                .login(owner.token(0));
        app.expect(4, 1, "1-0");
        assertThat(device.subscribe("downlink/#", 1)).isEqualTo(1);
        app.send(Frame.of(20, 5, "1-0·vw·1·a"), Frame.of(20, 6, "1-0·vw·1·b"));
        assertThat(device.receive()).isEqualTo(device.message(1, "downlink/ds/V1", "a"));
        device.expect("downlink/ds/V1", "b");

        device.send(new Packet(Packet.PUBACK, "0001"));
        device.expectNothing();
        app.request(20, "1-0·vw·1·" + "x".repeat(20), 7);
        app.send(20, 7, "1-0·vw·1·c");
        assertThat(device.receive()).isEqualTo(device.message(2, "downlink/ds/V1", "c"));
    }

    private MqttDevice deviceOf(Account owner, int version) {
        account = owner;
        app = owner.app();
        MqttDevice device =
                closing(new MqttDevice(endpoint.plainSocket(), version)).login(owner.token(0));
        app.expect(4, 1, "1-0");
        return device;
    }

    private MqttDevice another() {
        return deviceOf(account, V3);
    }

    private void expectInApp(String... writes) {
        for (String write : writes) {
            app.expect(20, 1, "1-0·" + write);
        }
    }
}
