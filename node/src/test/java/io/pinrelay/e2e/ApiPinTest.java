package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.onPin;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.e2e.client.Device;
import org.junit.jupiter.api.Test;

/** Pins, their names and a device's events through the web API. */
class ApiPinTest extends ThroughOtherNode {
    private static final String PINS = DEVICE + "/pins";

    @Test
    void aWriteReachesTheDeviceAndTheApp() {
        given(onPin("SLIDER", 1, "V1"));
        assertHas(api.put(PINS + "/V1", "value: true").ok(), "delivered: false");
        app.expect(20, 111, "1-0·vw·1·1");

        Device device = account.device(0);
        assertHas(api.put(PINS + "/v2", "value: [255, '21.50', 'red']").ok(), "delivered: true");
        device.expect(20, 111, "vw·2·255·21.50·red");
        device.write("aw·0·007");

        JsonNode pins = api.get(PINS).ok();
        assertThat(each(pins, "pin")).containsExactly("V1", "V2", "A0");
        assertHas(pins.get(1), "value: ['255', '21.50', 'red']");
        assertHas(api.get(PINS + "/A0").ok(), "name: 'A0', value: '007', properties: {}");
        assertHas(api.get(PINS + "/V9").ok(), "value: null");
        api.get(PINS + "/V256").refused(404);
        api.put(PINS + "/V1", "value: {}").refused(400);
    }

    @Test
    void aNumberReachesTheDeviceAsItWasWritten() {
        given();
        Device device = account.device(0);

        api.send("PUT", PINS + "/V1", "application/json", "{\"value\": [0.0001, 12345678.9, 21.50]}")
                .ok();

        device.expect(20, 111, "vw·1·0.0001·12345678.9·21.50");
    }

    @Test
    void propertiesAreSetAllOrNone() {
        given(onPin("SLIDER", 1, "V1"));
        api.patch(PINS + "/V1/properties", "label: 'Fan', color: 'green'").refused(400);
        app.expectNothing();

        api.patch(PINS + "/V1/properties", "label: 'Fan', max: 5").ok();
        app.expect(19, 111, "1-0·1·label·Fan");
        app.expect(19, 111, "1-0·1·max·5");
        assertHas(api.get(DASHBOARD + "/widgets/1").ok(), "label: 'Fan', max: 5.0");
    }

    @Test
    void aNameStandsForItsPin() {
        given();
        String named = PINS + "/K%C3%BCche%20oben";
        assertHas(api.put(PINS + "/V1/name", "name: 'Küche oben'").ok(), "pinNames: {V1: 'Küche oben'}");
        api.put(PINS + "/V2/name", "name: 'Küche oben'").refused(409);
        api.put(PINS + "/V2/name", "name: 'a/b'").refused(400);
        api.put(DEVICE, "name: 'Renamed'").ok();

        account.device(0).write("vw·1·21.5");
        assertHas(api.get(named).ok(), "pin: 'V1', name: 'Küche oben', value: '21.5'");
        assertHas(api.get(named + "/history").ok().get(0), "last: 21.5");

        api.delete(named + "/name").ok();
        api.get(named).refused(404);
        api.get(named + "/history").refused(404);
    }

    @Test
    void eventsAreListedNewestFirst() {
        given();
        assertThat(api.get(DEVICE + "/events").ok()).isEmpty();
        Device device = account.device(0);
        device.send(64, 4, "leak·Under the sink");
        device.send(64, 5, "door");
        device.drain();

        JsonNode events = api.get(DEVICE + "/events").ok();
        assertThat(each(events, "code")).containsExactly("door", "leak");
        assertHas(
                events.get(1),
                "description: 'Under the sink', resolvedAt: 0, time: "
                        + home.now().toEpochMilli());
    }
}
