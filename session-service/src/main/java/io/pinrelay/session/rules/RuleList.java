package io.pinrelay.session.rules;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.Limits;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Draft;
import io.pinrelay.core.model.FreeIds;
import io.pinrelay.core.model.Spec;
import io.pinrelay.core.model.Widget;
import io.pinrelay.core.model.WidgetType;
import io.pinrelay.core.model.Wiring;
import io.pinrelay.protocol.Refusal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/**
 * A dashboard's rules as one list, to be shown and edited one by one. They are kept where apps keep them: a timer, a
 * webhook and the notification widget are one rule each, under the widget's id, and an eventor holds many.
 *
 * <p>Apps give an eventor's rules no ids. Such a rule is known by its content until it is first edited here, which
 * stores that id in it.
 */
public final class RuleList {
    private static final Set<String> WIDGET_TYPES = Set.of("TIMER", "WEBHOOK", "NOTIFICATION");

    /** The fields of such a widget that say nothing about the rule. */
    private static final List<String> LOOKS = List.of(
            "x",
            "y",
            "width",
            "height",
            "tabId",
            "color",
            "isDefaultColor",
            "rangeMappingOn",
            "min",
            "max",
            "soundUri",
            "androidTokens",
            "iOSTokens");

    /** @param place among its eventor's rules, or -1 if the widget is the rule */
    private record Entry(Widget widget, int place, ObjectNode json) {}

    private final Dashboard dashboard;
    private final Wiring wiring;
    private final Map<String, Entry> entries = new LinkedHashMap<>();

    public RuleList(Dashboard dashboard) {
        this.dashboard = dashboard;
        this.wiring = new Wiring(dashboard);
        for (Widget widget : dashboard.widgets()) {
            if (widget.type() == WidgetType.EVENTOR) {
                listEventor(widget);
            } else if (WIDGET_TYPES.contains(widget.type().name())) {
                ObjectNode json = widget.spec().tree().remove(LOOKS).put("isActive", RuleReader.isOn(widget));
                entries.put(Long.toString(widget.id()), new Entry(widget, -1, json));
            }
        }
    }

    public JsonNode all() {
        return JsonNodeFactory.instance
                .arrayNode()
                .addAll(entries.keySet().stream().map(this::get).toList());
    }

    /** The rule, with a {@code problem} if it has one. */
    public JsonNode get(String id) {
        Entry entry = entry(id);
        ObjectNode json = entry.json().deepCopy().put("id", id);
        shadowed(entry.widget())
                .or(() -> RuleCheck.problemOf(json, wiring))
                .ifPresent(problem -> json.put("problem", problem));
        return json;
    }

    /** Returns the new rule's id. */
    public String add(Draft draft, ObjectNode given) {
        ObjectNode rule = checked(given);
        String type = rule.path("type").asText();
        if (WIDGET_TYPES.contains(type)) {
            if (type.equals("NOTIFICATION") && first(WidgetType.NOTIFICATION).isPresent()) {
                throw Refusal.taken("the dashboard has its NOTIFICATION rule already");
            }
            Widget.Given widget = placed(rule);
            draft.addWidget(widget);
            return Long.toString(widget.widget().id());
        }
        String id = idOf(ThreadLocalRandom.current().nextLong());
        Optional<Widget> existing = first(WidgetType.EVENTOR);
        Widget eventor = existing.orElseGet(
                () -> placed(rule.deepCopy().retain("type", "deviceId")).widget());
        Widget.Given next =
                withRules(eventor, rules -> rules.add(stored(eventor, rule).put("id", id)));
        existing.ifPresentOrElse(old -> draft.updateWidget(next), () -> draft.addWidget(next));
        return id;
    }

    public void replace(Draft draft, String id, ObjectNode given) {
        Entry old = entry(id);
        Widget widget = old.widget();
        ObjectNode rule = checked(given);
        if (!rule.path("type").equals(old.json().path("type"))) {
            throw Refusal.illegal("a rule keeps its type");
        }
        if (old.place() < 0) {
            rule.put("id", widget.id()).setAll(widget.spec().tree().retain(LOOKS));
            draft.updateWidget(Widget.parse(rule));
        } else if (!rule.equals(RuleList::compareValues, old.json())) {
            // Saving a rule as it is must not change what is stored, or it would forget that it has fired.
            draft.updateWidget(withRules(
                    widget, rules -> rules.set(old.place(), stored(widget, rule).put("id", id))));
        }
    }

    public void delete(Draft draft, String id) {
        Entry old = entry(id);
        if (old.place() < 0) {
            draft.deleteWidget(old.widget().id());
        } else {
            draft.editWidget(
                    old.widget().id(),
                    eventor ->
                            eventor.edit(json -> json.withArrayProperty("rules").remove(old.place())));
        }
    }

    private void listEventor(Widget eventor) {
        JsonNode rules = eventor.spec().tree().path("rules");
        for (int place = 0; place < rules.size(); place++) {
            if (rules.path(place) instanceof ObjectNode rule) {
                String id = rule.path("id").asText();
                for (int copy = 0; !id.matches("r\\p{XDigit}{12}") || entries.containsKey(id); copy++) {
                    id = idOf(RuleReader.id(eventor, rule) + copy);
                }
                rule.remove(List.of("id", "problem"))
                        .put("type", "EVENTOR")
                        .put("deviceId", RuleReader.target(eventor, rule))
                        .put("isActive", rule.path("isActive").asBoolean());
                entries.put(id, new Entry(eventor, place, rule));
            }
        }
    }

    private Entry entry(String id) {
        Entry entry = entries.get(id);
        if (entry == null) {
            throw Refusal.missing("no such rule");
        }
        return entry;
    }

    /** A rule that is switched off may be half made, so that a broken one can be switched off. */
    private ObjectNode checked(ObjectNode given) {
        ObjectNode rule = given.deepCopy().remove(List.of("id", "problem", "value"));
        rule.put("isActive", given.path("isActive").asBoolean(true));
        if (!rule.path("type").asText().equals("NOTIFICATION")) {
            rule.put("deviceId", given.path("deviceId").asInt());
        }
        if (rule.path("isActive").asBoolean()) {
            RuleCheck.problemOf(rule, wiring).ifPresent(problem -> {
                throw Refusal.illegal("the rule would not run: " + problem);
            });
        }
        return rule;
    }

    private Optional<String> shadowed(Widget widget) {
        return widget.type() == WidgetType.EVENTOR || widget.type() == WidgetType.NOTIFICATION
                ? first(widget.type())
                        .filter(first -> first.id() != widget.id())
                        .map(first -> "only the dashboard's first " + widget.type() + " widget runs")
                : Optional.empty();
    }

    private Optional<Widget> first(WidgetType type) {
        return dashboard.widgets(type).findFirst();
    }

    /** A new widget, below all others. */
    private Widget.Given placed(ObjectNode json) {
        int bottom = dashboard.widgets().stream()
                .map(widget -> widget.spec().tree())
                .mapToInt(
                        other -> other.path("y").asInt() + other.path("height").asInt())
                .max()
                .orElse(0);
        return Widget.parse(json.put("id", FreeIds.widget(dashboard))
                .put("y", bottom)
                .put("width", 2)
                .put("height", 1)
                .put("isDefaultColor", true));
    }

    private static Widget.Given withRules(Widget eventor, Consumer<ArrayNode> change) {
        ObjectNode json = eventor.spec().tree();
        change.accept(json.path("rules") instanceof ArrayNode rules ? rules : json.putArray("rules"));
        if (Spec.of(json).size() > Limits.WIDGET_BYTES) {
            throw Refusal.excessive("the EVENTOR rules of a dashboard may take " + Limits.WIDGET_BYTES / 1024 + " KiB");
        }
        return Widget.parse(json);
    }

    private static ObjectNode stored(Widget eventor, ObjectNode rule) {
        return rule.remove(
                RuleReader.target(eventor, rule) == eventor.target() ? List.of("type", "deviceId") : List.of("type"));
    }

    /** A browser sends 30.0 back as 30. */
    private static int compareValues(JsonNode one, JsonNode other) {
        return one.isNumber() && other.isNumber()
                ? Double.compare(one.asDouble(), other.asDouble())
                : one.equals(other) ? 0 : 1;
    }

    private static String idOf(long bits) {
        return "r%012x".formatted(bits & 0xFFFF_FFFF_FFFFL);
    }
}
