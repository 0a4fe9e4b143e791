package io.pinrelay.session.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinrelay.core.model.TargetPin;
import io.pinrelay.protocol.Pin;
import io.pinrelay.session.rules.Condition;
import io.pinrelay.session.rules.Rule;
import io.pinrelay.session.rules.Trigger;
import io.pinrelay.session.rules.Webhook;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rules and webhooks on one pin of a device. A write that sets none of them off allocates nothing. */
final class Triggers {
    private final LiveDevice device;
    private final List<Rule> rules;
    private final List<Webhook> webhooks;
    private final Condition[] conditions;

    /** Which rules have fired, and wait for their condition to turn false. */
    private final boolean[] tripped;

    /** Whether a rule answers on the very pin. */
    final boolean overwrites;

    private boolean news;

    private Triggers(LiveDevice device, Pin pin, List<Rule> rules, List<Webhook> webhooks) {
        this.device = device;
        this.rules = rules;
        this.webhooks = webhooks;
        conditions = rules.stream()
                .map(rule -> ((Trigger.Value) rule.trigger()).condition())
                .toArray(Condition[]::new);
        tripped = new boolean[rules.size()];
        overwrites = rules.stream().anyMatch(rule -> rule.writes(pin));
    }

    /** Null if the pin has none. */
    static @Nullable Triggers of(LiveDevice device, Pin pin) {
        TargetPin place = new TargetPin(device.id, pin);
        List<Rule> rules = device.dashboard.rules().on(place);
        List<Webhook> webhooks = device.dashboard.rules().webhooksOn(place);
        return rules.isEmpty() && webhooks.isEmpty() ? null : new Triggers(device, pin, rules, webhooks);
    }

    /** @param changed whether the value differs from the one before */
    void onWrite(byte[] bytes, int length, double number, boolean changed, long now) {
        fireRules(bytes, length, number, changed, now);
        if (!webhooks.isEmpty()) {
            String value = new String(bytes, 0, length, UTF_8);
            webhooks.forEach(webhook -> device.dashboard.automation.dispatch.call(webhook, device, value, now));
        }
    }

    void fireRules(byte[] bytes, int length, double number, boolean changed, long now) {
        Automation automation = device.dashboard.automation;
        rearm(bytes, length, number);
        String value = null;
        for (int i = 0; i < conditions.length; i++) {
            boolean onChange = conditions[i].equals(Condition.CHANGED);
            if (onChange ? changed : !tripped[i] && conditions[i].holds(number, bytes, length)) {
                tripped[i] = !onChange;
                news |= !onChange;
                value = value != null ? value : new String(bytes, 0, length, UTF_8);
                automation.fire(rules.get(i), device, value, now);
            }
        }
    }

    void rearm(byte[] bytes, int length, double number) {
        for (int i = 0; i < conditions.length; i++) {
            if (tripped[i] && !conditions[i].holds(number, bytes, length)) {
                tripped[i] = false;
                news = true;
                device.dashboard.automation.dispatch.withdraw(rules.get(i), device);
            }
        }
    }

    /** Whether a rule has fired or re-armed since the last call. */
    boolean takeNews() {
        boolean had = news;
        news = false;
        return had;
    }

    /** The ids of the rules that have fired. They are kept with the value, so that a restart repeats no alarm. */
    List<Long> tripped() {
        return IntStream.range(0, tripped.length)
                .filter(i -> tripped[i])
                .mapToObj(i -> rules.get(i).id())
                .toList();
    }

    void restore(List<Long> ids) {
        for (int i = 0; i < tripped.length; i++) {
            tripped[i] = ids.contains(rules.get(i).id());
        }
    }
}
