package io.pinrelay.session.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import com.google.protobuf.ByteString;
import io.pinrelay.core.Limits;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Device;
import io.pinrelay.core.model.Streams;
import io.pinrelay.core.model.TargetPin;
import io.pinrelay.core.model.Widget;
import io.pinrelay.core.model.WidgetType;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.store.Event;
import io.pinrelay.session.store.PinState;
import io.pinrelay.session.store.Presence;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Writes one answer's worth of dashboards as apps read them: the model, with values and presence put back in. */
public final class ProfileJson {
    static final Map<String, String> INFO_TEXTS = Map.of(
            "ver", "blynkVersion",
            "fw", "version",
            "dev", "boardType",
            "cpu", "cpuType",
            "con", "connectionType",
            "build", "build",
            "tmpl", "templateId");
    static final Map<String, String> INFO_NUMBERS = Map.of("h-beat", "heartbeatInterval", "buff-in", "buffIn");

    /** Many widgets can show one large value, so an answer could be far larger than what is stored. */
    private long valueBytes;

    public JsonNode profile(List<Snapshot> dashboards) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        dashboards.forEach(snapshot -> snapshot.states().forEach((pin, state) -> {
            if (!snapshot.wiring().isAimedAt(pin)) {
                writeLoosePin(snapshot, pin, state, json);
            }
        }));
        return putAll(json, "dashBoards", dashboards, this::dashboard);
    }

    public ObjectNode dashboard(Snapshot snapshot) {
        return dashboard(snapshot, widget -> {});
    }

    ObjectNode dashboard(Snapshot snapshot, Consumer<ObjectNode> censor) {
        Dashboard model = snapshot.withProperties();
        ObjectNode json = JsonNodeFactory.instance.objectNode().put("id", model.id());
        json.setAll(model.settings().spec().tree());
        json.put("createdAt", model.createdAt())
                .put("updatedAt", model.updatedAt())
                .put("isActive", model.active());
        if (model.shareToken() != null) {
            json.put("sharedToken", model.shareToken());
        }
        putAll(json, "widgets", model.widgets(), widget -> widget(snapshot, widget, censor));
        putAll(json, "devices", model.devices(), device -> device(snapshot, device));
        return putAll(json, "tags", model.tags(), tag -> tag.spec().tree());
    }

    public JsonNode widget(Snapshot snapshot, long id) {
        return widget(snapshot, snapshot.withProperties().widget(id), widget -> {});
    }

    public static JsonNode deviceList(Snapshot snapshot) {
        return JsonNodeFactory.instance
                .arrayNode()
                .addAll(snapshot.model().devices().stream()
                        .map(device -> device(snapshot, device).remove(List.of("firstConnectTime", "lastLoggedIP")))
                        .toList());
    }

    public static ObjectNode device(Snapshot snapshot, Device device) {
        Presence presence = snapshot.presence(device.id());
        ObjectNode json = device.spec()
                .tree()
                .put("status", snapshot.isOnline(device.id()) ? "ONLINE" : "OFFLINE")
                .put("connectTime", presence.getConnectedAt())
                .put("disconnectTime", presence.getDisconnectedAt())
                .put("firstConnectTime", presence.getFirstConnectedAt())
                .put("dataReceivedAt", presence.getReportedAt());
        if (device.token() != null) {
            json.put("token", device.token());
        }
        if (!presence.getAddress().isEmpty()) {
            json.put("lastLoggedIP", presence.getAddress());
        }
        if (presence.getInfoCount() > 0) {
            writeInfo(presence.getInfoMap(), json.putObject("hardwareInfo"));
        }
        for (Event event : presence.getEventsList()) {
            json.withArrayProperty("events")
                    .addObject()
                    .put("time", event.getTime())
                    .put("code", event.getCode())
                    .put("description", event.getDescription())
                    .put("resolvedAt", event.getResolvedAt());
        }
        return json;
    }

    /** A pin that no widget names has its value and properties beside the dashboards. */
    private static void writeLoosePin(Snapshot snapshot, TargetPin pin, PinState state, ObjectNode profile) {
        String key = snapshot.model().id() + "-" + pin.target() + "-"
                + pin.pin().toString().toLowerCase(Locale.ROOT);
        List<Widget> widgets = snapshot.wiring().widgets().getOrDefault(pin, List.of());
        if (state.getBacklogCount() > 0 && !widgets.isEmpty()) {
            ObjectNode backlog = profile.withObjectProperty("pinsStorage").putObject(key);
            backlog.put("type", widgets.getFirst().type().name());
            putAll(backlog, "values", state.getBacklogList(), value -> profile.textNode(value.toStringUtf8()));
        } else if (!state.getValue().isEmpty()) {
            profile.withObjectProperty("pinsStorage").put(key, state.getValue().toStringUtf8());
        }
        state.getPropertiesMap()
                .forEach((name, value) ->
                        profile.withObjectProperty("pinsStorage").put(key + "-" + name, value));
    }

    private static void writeInfo(Map<String, String> info, ObjectNode json) {
        INFO_NUMBERS.forEach((key, field) ->
                json.put(field, json.textNode(info.getOrDefault(key, "")).asInt()));
        INFO_TEXTS.forEach((key, field) -> {
            if (info.containsKey(key)) {
                json.put(field, info.get(key));
            }
        });
    }

    private JsonNode widget(Snapshot snapshot, Widget widget, Consumer<ObjectNode> censor) {
        ObjectNode json = widget.spec().tree();
        censor.accept(json);
        int shown = snapshot.wiring().shown(widget.target());
        Streams.forEach(
                json, (pin, stream) -> writeValue(widget.type(), snapshot.state(new TargetPin(shown, pin)), stream));
        // As text, a finished widget takes a tenth of the memory.
        return json.rawValueNode(new RawValue(json.toString()));
    }

    private void writeValue(WidgetType type, PinState state, ObjectNode stream) {
        valueBytes += state.getSerializedSize();
        if (valueBytes > 2L * Limits.STORED_BYTES) {
            throw new Refusal(
                    Status.QUOTA_EXCEEDED, Refusal.Kind.INVALID, "the widgets' values are too large for one answer");
        }
        ByteString value = state.getValue();
        if (value.isEmpty()) {
            return;
        }
        stream.put("value", value.toStringUtf8());
        if (type == WidgetType.TABLE) {
            Table table = new Table(stream);
            state.getBacklogList().forEach(table::add);
            table.writeTo(stream);
        } else if (type == WidgetType.TIME_INPUT) {
            TimeInput.write(value.toStringUtf8(), stream);
        }
    }

    /** Apps expect an empty list to be left out. */
    private static <T> ObjectNode putAll(ObjectNode json, String field, List<T> items, Function<T, JsonNode> writer) {
        items.forEach(item -> json.withArrayProperty(field).add(writer.apply(item)));
        return json;
    }
}
