package io.pinrelay.session.rules;

import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.TargetPin;
import io.pinrelay.core.model.Wiring;
import io.pinrelay.protocol.Pin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** All that a dashboard does by itself. It is immutable, and has no rules while the dashboard is inactive. */
public final class Rulebook {
    private final Letterhead letterhead;
    private final List<Rule> rules;
    private final Set<Long> ids = new HashSet<>();
    private final Map<TargetPin, List<Rule>> byPin = new HashMap<>();
    private final Map<TargetPin, List<Webhook>> webhooks = new HashMap<>();

    public Rulebook(Dashboard dashboard, Wiring wiring) {
        RuleReader reader = new RuleReader(dashboard, wiring);
        letterhead = Letterhead.of(dashboard);
        rules = dashboard.active() ? reader.rules() : List.of();
        for (Rule rule : rules) {
            ids.add(rule.id());
            if (rule.trigger() instanceof Trigger.Value value) {
                rule.devices().forEach(device -> add(byPin, new TargetPin(device, value.pin()), rule));
            }
        }
        for (Webhook webhook : dashboard.active() ? reader.webhooks() : List.<Webhook>of()) {
            ids.add(webhook.id());
            wiring.receivers(webhook.target())
                    .forEach(device -> add(webhooks, new TargetPin(device, webhook.pin()), webhook));
        }
    }

    public Letterhead letterhead() {
        return letterhead;
    }

    /** Whether it has the rule or webhook with this id. */
    public boolean has(long id) {
        return ids.contains(id);
    }

    public List<Rule> triggeredBy(Class<? extends Trigger> kind) {
        return rules.stream().filter(rule -> kind.isInstance(rule.trigger())).toList();
    }

    public List<Rule> on(TargetPin pin) {
        return byPin.getOrDefault(pin, List.of());
    }

    public List<Webhook> webhooksOn(TargetPin pin) {
        return webhooks.getOrDefault(pin, List.of());
    }

    /** The rules for a device's event. One that names its code takes the place of those for any event. */
    public List<Rule> onEvent(int device, String code) {
        List<Rule> named = onEventNamed(device, code);
        return named.isEmpty() ? onEventNamed(device, "") : named;
    }

    /** The pins of this device that rules write to. */
    public Stream<Pin> written(int device) {
        return rules.stream()
                .filter(rule -> rule.devices().contains(device))
                .flatMap(rule -> rule.actions(Action.SetPin.class))
                .map(Action.SetPin::pin);
    }

    /** Whether a rule may fire with nobody connected, so that the account has to stay in memory. */
    public boolean runsUnattended() {
        return rules.stream().anyMatch(rule -> switch (rule.trigger()) {
            case Schedule _, Trigger.Offline _ -> true;
            case Trigger.Value _, Trigger.LogEvent _ -> false;
        });
    }

    private List<Rule> onEventNamed(int device, String code) {
        Trigger wanted = new Trigger.LogEvent(code);
        return rules.stream()
                .filter(rule -> rule.trigger().equals(wanted) && rule.devices().contains(device))
                .toList();
    }

    private static <T> void add(Map<TargetPin, List<T>> index, TargetPin pin, T entry) {
        index.computeIfAbsent(pin, _ -> new ArrayList<>()).add(entry);
    }
}
