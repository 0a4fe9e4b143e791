package io.pinrelay.session.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.Limits;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Device;
import io.pinrelay.core.model.Streams;
import io.pinrelay.core.model.Widget;
import io.pinrelay.core.model.WidgetType;
import io.pinrelay.core.model.Wiring;
import io.pinrelay.protocol.Pin;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads the rules out of a dashboard's widgets. One that is switched off or half made is left out. */
public final class RuleReader {
    private static final long LONGEST_ABSENCE_SECONDS = Duration.ofDays(366).toSeconds();

    private final Dashboard dashboard;
    private final Wiring wiring;

    RuleReader(Dashboard dashboard, Wiring wiring) {
        this.dashboard = dashboard;
        this.wiring = wiring;
    }

    /** Refuses an edit that adds a rule or webhook which looks whole and would never run. */
    public static void check(@Nullable Dashboard before, Dashboard after) {
        long webhooksBefore =
                before == null ? 0 : before.widgets(WidgetType.WEBHOOK).count();
        requireAtMost(
                Math.max(Limits.WEBHOOKS, webhooksBefore),
                after.widgets(WidgetType.WEBHOOK).count(),
                "webhooks");
        after.widgets(WidgetType.EVENTOR)
                .filter(eventor -> before == null || !before.widgets().contains(eventor))
                .forEach(eventor -> check(eventor.spec().tree().path("rules")));
    }

    List<Webhook> webhooks() {
        return dashboard
                .widgets(WidgetType.WEBHOOK)
                .limit(Limits.WEBHOOKS)
                .filter(RuleReader::isOn)
                .flatMap(widget -> Webhook.read(widget).stream())
                .toList();
    }

    List<Rule> rules() {
        List<Rule> rules = new ArrayList<>();
        dashboard.widgets(WidgetType.TIMER).filter(RuleReader::isOn).forEach(timer -> readTimer(timer, rules));
        dashboard.widgets(WidgetType.EVENTOR).limit(1).forEach(eventor -> readEventor(eventor, rules));
        dashboard
                .widgets(WidgetType.NOTIFICATION)
                .limit(1)
                .filter(RuleReader::isOn)
                .forEach(widget -> readNotification(widget, rules));
        return rules;
    }

    private void readTimer(Widget timer, List<Rule> rules) {
        JsonNode json = timer.spec().tree();
        for (String half : List.of("start", "stop")) {
            String value = json.path(half + "Value").asText("");
            int second = json.path(half + "Time").asInt(-1);
            if (!value.isEmpty() && !timer.pins().isEmpty()) {
                List<Action> write = List.of(new Action.SetPin(timer.pins().getFirst(), value));
                Schedule.atUtcSecond(second, Schedule.DAILY, ZoneOffset.UTC)
                        .ifPresent(
                                schedule -> rules.add(rule(id(timer, half + second), timer.target(), schedule, write)));
            }
        }
    }

    private void readEventor(Widget eventor, List<Rule> rules) {
        eventor.spec()
                .tree()
                .path("rules")
                .valueStream()
                .filter(json -> json.path("isActive").asBoolean())
                .limit(Limits.RULES)
                .distinct()
                .forEach(json -> storedTrigger(json)
                        .ifPresent(trigger -> rules.add(
                                rule(id(eventor, json), target(eventor, json), trigger, actions(json, trigger)))));
    }

    private void readNotification(Widget widget, List<Rule> rules) {
        JsonNode json = widget.spec().tree();
        List<Integer> all = dashboard.devices().stream().map(Device::id).toList();
        if (json.path("notifyWhenOffline").asBoolean()) {
            long millis = Math.max(0, json.path("notifyWhenOfflineIgnorePeriod").asInt());
            List<Action> push = List.of(new Action.Push("{DEVICE_NAME} went offline."));
            rules.add(new Rule(id(widget, "offline"), all, null, new Trigger.Offline(millis), push));
        }
        if (json.path("notifyOnEvents").asBoolean(true)) {
            List<Action> push = List.of(new Action.Push("/pin/"));
            rules.add(new Rule(id(widget, "events"), all, null, new Trigger.LogEvent(""), push));
        }
    }

    private Rule rule(long id, int target, Trigger trigger, List<Action> actions) {
        boolean tag = dashboard.tags().stream().anyMatch(each -> each.id() == target);
        return new Rule(id, wiring.receivers(target), tag ? target : null, trigger, actions);
    }

    /** A rule may name a target of its own, since only one eventor runs. */
    static int target(Widget eventor, JsonNode rule) {
        return rule.path("deviceId").asInt(eventor.target());
    }

    /** The phone apps have no switch for a widget that is a rule, so it is on unless it says otherwise. */
    static boolean isOn(Widget widget) {
        return widget.spec().tree().path("isActive").asBoolean(true);
    }

    private static void check(JsonNode rules) {
        requireAtMost(Limits.RULES, rules.size(), "rules");
        for (JsonNode rule : rules) {
            requireAtMost(Limits.RULE_ACTIONS, rule.path("actions").size(), "actions");
            trigger(rule);
        }
    }

    private static void requireAtMost(long limit, long count, String what) {
        if (count > limit) {
            throw Refusal.excessive("too many " + what);
        }
    }

    /** A browser sends 30.0 back as 30. With a new id for that, a rule that has fired would fire again. */
    static long id(Widget eventor, JsonNode rule) {
        return id(eventor, withoutPointZero(rule).toString());
    }

    private static JsonNode withoutPointZero(JsonNode json) {
        if (json instanceof ObjectNode object) {
            ObjectNode copy = object.objectNode();
            object.forEachEntry((name, value) -> copy.set(name, withoutPointZero(value)));
            return copy;
        }
        if (json instanceof ArrayNode array) {
            return array.arrayNode()
                    .addAll(array.valueStream()
                            .map(RuleReader::withoutPointZero)
                            .toList());
        }
        return json.canConvertToExactIntegral() && json.canConvertToLong() ? LongNode.valueOf(json.asLong()) : json;
    }

    private static long id(Widget widget, String content) {
        return UUID.nameUUIDFromBytes((widget.id() + "/" + content).getBytes(UTF_8))
                .getMostSignificantBits();
    }

    private static List<Action> actions(JsonNode rule, Trigger trigger) {
        return rule.path("actions")
                .valueStream()
                .limit(Limits.RULE_ACTIONS)
                .flatMap(action -> Action.read(action).stream())
                .filter(action -> runs(action, rule, trigger))
                .toList();
    }

    /** The apps' time rules never ran other actions than these two, so a stored one must not begin to. */
    static boolean runs(Action action, JsonNode rule, Trigger trigger) {
        boolean appsTime =
                trigger instanceof Schedule && !rule.path("triggerTime").has("localTime");
        return !appsTime || action instanceof Action.SetPin || action instanceof Action.Push;
    }

    /** What is stored always loads. */
    private static Optional<? extends Trigger> storedTrigger(JsonNode rule) {
        try {
            return trigger(rule);
        } catch (Refusal broken) {
            return Optional.empty();
        }
    }

    static Optional<? extends Trigger> trigger(JsonNode rule) {
        if (rule.hasNonNull("triggerOffline")) {
            return Optional.of(offline(rule.path("triggerOffline").path("seconds")));
        }
        if (rule.hasNonNull("triggerEvent")) {
            return Optional.of(
                    new Trigger.LogEvent(rule.path("triggerEvent").path("code").asText("")));
        }
        Pin pin = Streams.pin(rule.path("triggerPin"));
        return pin == null
                ? Schedule.read(rule.path("triggerTime"))
                : Condition.read(rule.path("condition")).map(condition -> new Trigger.Value(pin, condition));
    }

    private static Trigger offline(JsonNode seconds) {
        if (!seconds.isNumber() || seconds.asDouble() < 0 || seconds.asDouble() > LONGEST_ABSENCE_SECONDS) {
            throw new Refusal(Status.ILLEGAL_BODY, "a device is offline for 0 seconds to a year");
        }
        return new Trigger.Offline(seconds.asLong() * 1_000);
    }
}
