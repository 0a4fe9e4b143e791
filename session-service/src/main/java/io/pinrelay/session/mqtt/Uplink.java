package io.pinrelay.session.mqtt;

import static io.pinrelay.session.mqtt.MqttSession.MESSAGE_ID;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.core.account.Reading;
import io.pinrelay.core.account.Values;
import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Pin;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.session.device.DeviceInfo;
import io.pinrelay.session.device.WallClock;
import io.pinrelay.session.live.DeviceSync;
import io.pinrelay.session.live.LiveDevice;
import io.pinrelay.session.live.Relay;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the topics mean that a device publishes to. */
final class Uplink {
    private static final String EVENT = "event/";
    private static final Pattern DATASTREAM = Pattern.compile(ValueTopics.PREFIX
            + "(?<name>[^/]+)(?:(?<past>/timestamped_batch)|(?:/prop/(?<property>[^/]+))?(?<erase>/erase)?)");

    private final MqttSession session;
    private final LiveDevice device;

    Uplink(MqttSession session) {
        this.session = session;
        device = session.device;
    }

    /** Throws a {@link Refusal} that says what is wrong. */
    void apply(String topic, byte[] payload, long now) {
        switch (topic) {
            case "batch_ds" -> batch(object(payload), now);
            case "get/ds" -> sync(new String(payload, UTF_8));
            case "get/ds/all" -> session.all().forEach(each -> DeviceSync.all(device, each.link, MESSAGE_ID));
            case "get/utc/all/json" -> {
                String time = WallClock.json(device.dashboard().model(), now);
                session.all().forEach(each -> each.downlink.time(time));
            }
            case "info/mcu" -> describe(object(payload));
            default -> {
                if (topic.startsWith(EVENT)) {
                    device.notifications().logEvent(topic.substring(EVENT.length()), new String(payload, UTF_8), now);
                } else {
                    datastream(DATASTREAM.matcher(topic), payload, now);
                }
            }
        }
    }

    private void datastream(Matcher topic, byte[] payload, long now) {
        if (!topic.matches()) {
            throw Refusal.missing("a device cannot publish to this topic");
        }
        Pin pin = pin(topic.group("name"));
        String property = topic.group("property");
        boolean erase = topic.group("erase") != null;
        if (topic.group("past") != null) {
            Relay.backdated(device, pin, Reading.listOf(Values.parse(payload)), now);
        } else if (property != null && erase) {
            Relay.eraseProperty(device, pin, property);
        } else if (property != null) {
            Relay.property(device, MESSAGE_ID, pin, property, new String(payload, UTF_8));
        } else if (erase) {
            Relay.erase(device, MESSAGE_ID, pin);
        } else {
            write(pin, payload, now);
        }
    }

    /** Each value counts as a message. */
    private void batch(JsonNode values, long now) {
        requireFew(values.size());
        session.link.spend(Math.max(0, values.size() - 1));
        tryEach(
                values.properties(),
                value ->
                        write(pin(value.getKey()), Values.text(value.getValue()).getBytes(UTF_8), now));
    }

    private void sync(String names) {
        List<String> asked = List.of(names.split(",", Pin.COUNT + 1));
        requireFew(asked.size());
        List<Pin> pins = new ArrayList<>();
        try {
            tryEach(asked, name -> pins.add(pin(name.strip())));
        } finally {
            session.all().forEach(each -> DeviceSync.pins(device, pins, each.link, MESSAGE_ID));
        }
    }

    private void describe(JsonNode info) {
        device.describe(DeviceInfo.kept(Map.of(
                "fw", info.path("ver").asText(""),
                "build", info.path("build").asText(""),
                "tmpl", info.path("tmpl").asText(""),
                "buff-in", info.path("rxbuff").asText(""))));
        session.downlink.bufferSize(info.path("rxbuff").asInt());
    }

    private void write(Pin pin, byte[] value, long now) {
        Relay.fromDevice(device, MESSAGE_ID, new Body(pin.write(value)), now);
    }

    private Pin pin(String name) {
        return device.model().pinNamed(name).orElseThrow(() -> Refusal.missing("no pin is named \"" + name + "\""));
    }

    private static void requireFew(int names) {
        if (names > Pin.COUNT) {
            throw Refusal.illegal("a message names at most " + Pin.COUNT + " pins");
        }
    }

    private static JsonNode object(byte[] payload) {
        JsonNode json = Values.parse(payload);
        if (!json.isObject()) {
            throw Refusal.illegal("not a JSON object");
        }
        return json;
    }

    /** A bad item does not cost the good ones. The first refusal is thrown at the end. */
    private static <T> void tryEach(Collection<T> items, Consumer<T> action) {
        Refusal first = null;
        for (T item : items) {
            try {
                action.accept(item);
            } catch (Refusal refusal) {
                first = first == null ? refusal : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
