package io.pinrelay.session.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.DashboardSettings;
import io.pinrelay.core.model.Device;
import io.pinrelay.core.model.SeriesIds;
import io.pinrelay.core.model.Spec;
import io.pinrelay.core.model.Tag;
import io.pinrelay.core.model.Target;
import io.pinrelay.core.model.Widget;
import java.util.Map;
import java.util.stream.Collectors;

/** The stored form of a dashboard. Reading checks no limit and fills no default: what was stored opens as it was. */
final class DashboardDocument {
    private DashboardDocument() {}

    /** A guest's login looks for the share token in SQL, and expects it just before the settings. */
    static String write(Dashboard dashboard) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("id", dashboard.id())
                .put("createdAt", dashboard.createdAt())
                .put("updatedAt", dashboard.updatedAt())
                .put("active", dashboard.active())
                .put("shareToken", dashboard.shareToken())
                .putRawValue("settings", raw(dashboard.settings().spec()));
        ArrayNode widgets = json.putArray("widgets");
        dashboard.widgets().forEach(widget -> widgets.addRawValue(raw(widget.spec())));
        ArrayNode devices = json.putArray("devices");
        dashboard.devices().forEach(device -> writeDevice(device, devices.addObject()));
        ArrayNode tags = json.putArray("tags");
        dashboard.tags().forEach(tag -> writeTarget(tag, tags.addObject()));
        return json.toString();
    }

    static Dashboard read(String document) {
        JsonNode json = new Spec(document).tree();
        return new Dashboard(
                json.path("id").asInt(),
                json.path("createdAt").asLong(),
                json.path("updatedAt").asLong(),
                json.path("active").asBoolean(),
                json.path("shareToken").textValue(),
                DashboardSettings.of((ObjectNode) json.path("settings")),
                json.path("widgets")
                        .valueStream()
                        .map(widget -> Widget.of((ObjectNode) widget))
                        .toList(),
                json.path("devices")
                        .valueStream()
                        .map(DashboardDocument::readDevice)
                        .toList(),
                json.path("tags")
                        .valueStream()
                        .map(tag -> Tag.of(tag.path("key").asLong(), tag.path("spec")))
                        .toList());
    }

    private static void writeTarget(Target target, ObjectNode json) {
        json.put("key", target.key()).putRawValue("spec", raw(target.spec()));
    }

    private static void writeDevice(Device device, ObjectNode json) {
        writeTarget(device, json);
        json.put("token", device.token()).put("series", device.series().key());
        ObjectNode erased = json.putObject("erased");
        device.series().erased().forEach((pin, key) -> erased.put(pin.toString(), key));
    }

    private static Device readDevice(JsonNode json) {
        Map<Integer, Long> erased = json.path("erased")
                .propertyStream()
                .collect(Collectors.toUnmodifiableMap(
                        pin -> Integer.valueOf(pin.getKey()),
                        pin -> pin.getValue().asLong()));
        return new Device(
                json.path("spec").path("id").asInt(),
                json.path("key").asLong(),
                json.path("token").textValue(),
                new SeriesIds(json.path("series").asLong(), erased),
                Spec.of(json.path("spec")));
    }

    private static RawValue raw(Spec spec) {
        return new RawValue(spec.json());
    }
}
