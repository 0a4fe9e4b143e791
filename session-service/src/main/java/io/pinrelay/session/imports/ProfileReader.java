package io.pinrelay.session.imports;

import static io.pinrelay.session.imports.Findings.Weight.LOCKOUT;
import static io.pinrelay.session.imports.Findings.Weight.LOSS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.Limits;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Device;
import io.pinrelay.core.model.Draft;
import io.pinrelay.core.model.Keys;
import io.pinrelay.core.model.Spec;
import io.pinrelay.core.model.Streams;
import io.pinrelay.core.model.Tag;
import io.pinrelay.core.model.Target;
import io.pinrelay.core.model.TargetPin;
import io.pinrelay.core.model.Widget;
import io.pinrelay.protocol.Pin;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.session.imports.Findings.Weight;
import io.pinrelay.session.live.GivenStates;
import io.pinrelay.session.rules.RuleReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a legacy profile into the model, part by part, so that a bad one costs only itself. No limit on size or number
 * applies: those bound what clients add.
 */
final class ProfileReader {
    private static final Pattern LOOSE_KEY = Pattern.compile(
            "(?<dashboard>\\d{1,10})-(?<target>\\d{1,9})-(?<pin>[vdaVDA]\\d{1,3})(?:-(?<property>.+))?");

    private record Shown(Widget widget, TargetPin pin, String value) {}

    private final Findings findings;
    private final Dashboard shell;
    private final Map<Long, Widget> widgets = new LinkedHashMap<>();
    private final Map<Integer, Device> devices = new LinkedHashMap<>();
    private final Map<Integer, Tag> tags = new LinkedHashMap<>();
    private final Map<Integer, JsonNode> presences = new LinkedHashMap<>();
    private final List<Shown> shown = new ArrayList<>();

    private ProfileReader(ObjectNode dashboard, Findings findings) {
        this.findings = findings;
        long updatedAt = dashboard.path("updatedAt").asLong();
        ObjectNode settings = without(dashboard, "widgets", "devices", "tags");
        Draft draft = Draft.create(settings, false, new Keys(0, 0), updatedAt);
        if (!dashboard.path("sharedToken").asText("").isEmpty()) {
            draft.useShareToken(dashboard.path("sharedToken").asText());
        }
        shell = draft.finish(updatedAt);
    }

    /** Leaves the profile as it is. */
    static List<LegacyDashboard> read(JsonNode profile, Findings findings) {
        Map<String, Map<String, JsonNode>> loose = new LinkedHashMap<>();
        profile.path("pinsStorage")
                .forEachEntry((key, value) -> loose.computeIfAbsent(key.split("-", 2)[0], id -> new LinkedHashMap<>())
                        .put(key, value));
        Map<Integer, LegacyDashboard> dashboards = new LinkedHashMap<>();
        each(profile, "dashBoards", "dashboard", LOCKOUT, findings, json -> {
            int id = requireFree(dashboards, Draft.idOf(json));
            Map<String, JsonNode> own = new LinkedHashMap<>();
            // Old servers kept these inside the dashboard.
            json.path("pinsStorage").forEachEntry((key, value) -> own.put(id + "-" + key, value));
            own.putAll(loose.getOrDefault(Integer.toString(id), Map.of()));
            dashboards.put(id, new ProfileReader(json, findings.about("dashboard " + id)).dashboard(json, own));
        });
        return List.copyOf(dashboards.values());
    }

    private LegacyDashboard dashboard(ObjectNode json, Map<String, JsonNode> loose) {
        each(json, "widgets", "widget", LOSS, findings, widget -> addWidget(widget.deepCopy()));
        each(json, "devices", "device", LOCKOUT, findings, this::addDevice);
        each(json, "tags", "tag", LOSS, findings, tag -> tags.put(requireFree(tags, Tag.idOf(tag)), Tag.of(0, tag)));
        Dashboard model = DashboardMerge.filled(shell, widgets.values(), devices.values(), tags.values());
        try {
            RuleReader.check(null, model);
        } catch (Refusal refusal) {
            findings.add(LOSS, "not all of its rules will run: " + refusal.getMessage());
        }
        GivenStates states = new GivenStates(model);
        loose.forEach((key, value) -> addLoose(states, key, value));
        shown.forEach(value -> states.addShown(value.widget(), value.pin(), value.value()));
        presences.forEach(states::addPresence);
        return new LegacyDashboard(model, states);
    }

    private void addWidget(ObjectNode json) {
        Map<TargetPin, String> values = new LinkedHashMap<>();
        Streams.forEach(json, (pin, stream) -> takeValue(stream, json, pin, values));
        for (JsonNode tile : json.path("tiles")) {
            for (JsonNode field : tile) {
                Pin pin = Streams.pin(field);
                if (pin != null) {
                    takeValue(field.deepCopy(), tile, pin, values);
                }
            }
        }
        boolean large = json.path("type").isTextual() && Spec.of(json).size() > Limits.WIDGET_BYTES;
        Widget widget = large ? Widget.of(json) : Widget.parse(json).widget();
        widgets.put(requireFree(widgets, widget.id()), widget);
        values.forEach((pin, value) -> shown.add(new Shown(widget, pin, value)));
        if (json.path("templates").findValuesAsText("type").contains("TIMER")) {
            findings.add(LOSS, "the timers in the tiles of widget " + widget.id() + " will not run");
        }
    }

    private static void takeValue(ObjectNode stream, JsonNode owner, Pin pin, Map<TargetPin, String> values) {
        String value = stream.path("value").asText("");
        stream.remove("value");
        if (!value.isEmpty()) {
            values.putIfAbsent(new TargetPin(owner.path("deviceId").asInt(), pin), value);
        }
    }

    private void addDevice(ObjectNode json) {
        Draft draft = new Draft(shell, new Keys(0, 0));
        draft.addDevice(without(json, "name"), false);
        Device device = draft.finish(0).devices().getFirst();
        ObjectNode spec = device.spec().tree();
        if (json.hasNonNull("name")) {
            spec.set("name", json.get("name"));
        }
        String token = json.path("token").asText("").strip();
        devices.put(
                requireFree(devices, device.id()),
                new Device(device.id(), 0, token.isEmpty() ? null : token, device.series(), Spec.of(spec)));
        presences.put(device.id(), json);
    }

    private void addLoose(GivenStates states, String key, JsonNode value) {
        Matcher parts = LOOSE_KEY.matcher(key);
        try {
            if (!parts.matches()) {
                throw Refusal.illegal("it names no pin");
            }
            TargetPin pin = new TargetPin(Integer.parseInt(parts.group("target")), Pin.named(parts.group("pin")));
            if (pin.target() >= Target.FIRST_TAG_ID) {
                return;
            }
            if (parts.group("property") == null) {
                states.addLoose(pin, value);
            } else {
                states.addProperty(pin, parts.group("property"), value.asText(""));
            }
        } catch (Refusal refusal) {
            findings.note("the stored value " + key + " is skipped: " + refusal.getMessage());
        }
    }

    private static void each(
            JsonNode owner, String field, String kind, Weight weight, Findings findings, Consumer<ObjectNode> reader) {
        if (owner.hasNonNull(field) && !owner.path(field).isArray()) {
            findings.add(weight, "its " + kind + "s are left out: " + field + " is not a list");
            return;
        }
        for (JsonNode element : owner.path(field)) {
            try {
                if (!(element instanceof ObjectNode object)) {
                    throw Refusal.illegal("it is not a JSON object");
                }
                reader.accept(withPlainId(object));
            } catch (Refusal refusal) {
                findings.add(
                        weight, kind + " " + element.path("id").asText("?") + " is left out: " + refusal.getMessage());
            }
        }
    }

    /** Editors and scripts leave the id 1 as {@code "1"} or {@code 1.0}. */
    private static ObjectNode withPlainId(ObjectNode part) {
        JsonNode id = part.path("id");
        if (id.isTextual() && id.asText().matches("\\d{1,18}")) {
            return without(part).put("id", Long.parseLong(id.asText()));
        }
        boolean whole = id.isFloatingPointNumber() && id.canConvertToExactIntegral() && id.canConvertToLong();
        return whole ? without(part).put("id", id.asLong()) : part;
    }

    private static <K> K requireFree(Map<K, ?> taken, K id) {
        if (taken.containsKey(id)) {
            throw Refusal.illegal("an earlier one has the same id");
        }
        return id;
    }

    private static ObjectNode without(ObjectNode json, String... fields) {
        ObjectNode copy = json.objectNode().setAll(json);
        return copy.remove(List.of(fields));
    }
}
