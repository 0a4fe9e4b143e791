package io.pinrelay.session.calls;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.Limits;
import io.pinrelay.core.account.PartCall;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Device;
import io.pinrelay.core.model.Draft;
import io.pinrelay.core.model.FreeIds;
import io.pinrelay.core.model.Spec;
import io.pinrelay.core.model.Widget;
import io.pinrelay.protocol.Pin;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.session.live.LiveDashboard;
import io.pinrelay.session.live.ProfileJson;
import io.pinrelay.session.live.Snapshot;
import io.pinrelay.session.rules.RuleList;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One kind of a dashboard's parts. Reading takes what it needs at once, and leaves writing the JSON for later. */
sealed interface Parts {
    static Parts of(PartCall.Kind kind) {
        return switch (kind) {
            case DEVICE -> new Devices();
            case TAG -> new Tags();
            case WIDGET -> new Widgets();
            case RULE -> new Rules();
        };
    }

    static ObjectNode parse(String json) {
        if (json.length() > Limits.WIDGET_BYTES) {
            throw Refusal.excessive("a device, tag, widget or rule may take " + Limits.WIDGET_BYTES / 1024 + " KiB");
        }
        return Spec.parse(json);
    }

    static Pin pin(Device device, String name) {
        return device.pinNamed(name).orElseThrow(() -> Refusal.missing("no such pin"));
    }

    Supplier<JsonNode> all(LiveDashboard dashboard);

    Supplier<JsonNode> one(LiveDashboard dashboard, String id);

    /** Returns the new part's id. */
    String add(Draft draft, Dashboard current, ObjectNode given);

    void replace(Draft draft, Dashboard current, String id, ObjectNode given);

    void delete(Draft draft, Dashboard current, String id);

    private static JsonNode array(Stream<? extends JsonNode> items) {
        return JsonNodeFactory.instance.arrayNode().addAll(items.toList());
    }

    private static String idOr(long free, ObjectNode given) {
        if (!given.hasNonNull("id")) {
            given.put("id", free);
        }
        return given.path("id").asText();
    }

    final class Devices implements Parts {
        @Override
        public Supplier<JsonNode> all(LiveDashboard dashboard) {
            Snapshot snapshot = Snapshot.outline(dashboard);
            Dashboard model = dashboard.model();
            return () -> array(model.devices().stream().map(device -> ProfileJson.device(snapshot, device)));
        }

        @Override
        public Supplier<JsonNode> one(LiveDashboard dashboard, String id) {
            Device device = dashboard.model().device(Integer.parseInt(id));
            Snapshot snapshot = Snapshot.outline(dashboard);
            return () -> ProfileJson.device(snapshot, device);
        }

        @Override
        public String add(Draft draft, Dashboard current, ObjectNode given) {
            String id = idOr(FreeIds.device(current), given);
            draft.addDevice(withBoard(given), true);
            return id;
        }

        @Override
        public void replace(Draft draft, Dashboard current, String id, ObjectNode given) {
            draft.updateDevice(withBoard(Documents.withId(given, Long.parseLong(id))));
        }

        @Override
        public void delete(Draft draft, Dashboard current, String id) {
            draft.deleteDevice(Integer.parseInt(id));
        }

        /** Apps expect every device to have one. */
        private static ObjectNode withBoard(ObjectNode device) {
            return device.path("boardType").asText("").isEmpty() ? device.put("boardType", "Generic Board") : device;
        }
    }

    final class Tags implements Parts {
        @Override
        public Supplier<JsonNode> all(LiveDashboard dashboard) {
            Dashboard model = dashboard.model();
            return () -> array(model.tags().stream().map(tag -> tag.spec().tree()));
        }

        @Override
        public Supplier<JsonNode> one(LiveDashboard dashboard, String id) {
            return dashboard.model().tag(Integer.parseInt(id)).spec()::tree;
        }

        @Override
        public String add(Draft draft, Dashboard current, ObjectNode given) {
            String id = idOr(FreeIds.tag(current), given);
            draft.addTag(withKnownDevices(given, current));
            return id;
        }

        @Override
        public void replace(Draft draft, Dashboard current, String id, ObjectNode given) {
            draft.updateTag(withKnownDevices(Documents.withId(given, Long.parseLong(id)), current));
        }

        @Override
        public void delete(Draft draft, Dashboard current, String id) {
            draft.deleteTag(Integer.parseInt(id));
        }

        private static ObjectNode withKnownDevices(ObjectNode tag, Dashboard current) {
            for (JsonNode member : tag.path("deviceIds")) {
                if (current.findDevice(member.asInt()).isEmpty()) {
                    throw Refusal.illegal("the dashboard has no device " + member);
                }
            }
            return tag;
        }
    }

    final class Widgets implements Parts {
        @Override
        public Supplier<JsonNode> all(LiveDashboard dashboard) {
            Snapshot snapshot = Snapshot.whole(dashboard);
            return () ->
                    array(new ProfileJson().dashboard(snapshot).path("widgets").valueStream());
        }

        @Override
        public Supplier<JsonNode> one(LiveDashboard dashboard, String id) {
            Widget widget = dashboard.model().widget(Long.parseLong(id));
            Snapshot snapshot = Snapshot.of(dashboard, widget);
            return () -> new ProfileJson().widget(snapshot, widget.id());
        }

        @Override
        public String add(Draft draft, Dashboard current, ObjectNode given) {
            boolean selector = given.path("type").asText().equals("DEVICE_SELECTOR");
            String id = idOr(selector ? FreeIds.selector(current) : FreeIds.widget(current), given);
            draft.addWidget(Widget.parsePlaced(given));
            return id;
        }

        @Override
        public void replace(Draft draft, Dashboard current, String id, ObjectNode given) {
            draft.updateWidget(Widget.parsePlaced(Documents.withId(given, Long.parseLong(id))));
        }

        @Override
        public void delete(Draft draft, Dashboard current, String id) {
            draft.deleteWidget(Long.parseLong(id));
        }
    }

    final class Rules implements Parts {
        @Override
        public Supplier<JsonNode> all(LiveDashboard dashboard) {
            Dashboard model = dashboard.model();
            return () -> new RuleList(model).all();
        }

        @Override
        public Supplier<JsonNode> one(LiveDashboard dashboard, String id) {
            Dashboard model = dashboard.model();
            return () -> new RuleList(model).get(id);
        }

        @Override
        public String add(Draft draft, Dashboard current, ObjectNode given) {
            return new RuleList(current).add(draft, given);
        }

        @Override
        public void replace(Draft draft, Dashboard current, String id, ObjectNode given) {
            new RuleList(current).replace(draft, id, given);
        }

        @Override
        public void delete(Draft draft, Dashboard current, String id) {
            new RuleList(current).delete(draft, id);
        }
    }
}
