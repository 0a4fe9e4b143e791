package io.pinrelay.session.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinrelay.core.Trouble;
import io.pinrelay.protocol.Pin;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.session.rules.Action;
import io.pinrelay.session.rules.Rule;
import io.vertx.core.Future;

/** Carries out one dashboard's rules. What a rule writes sets off no further rule, so rules cannot loop. */
final class Automation {
    private static final Trouble SKIPPED = new Trouble(Automation.class, "Skipped a rule's action");

    final Timetable timetable;
    final Absences absences;
    final Dispatch dispatch;
    private final LiveDashboard dashboard;
    private boolean stopped;

    Automation(LiveDashboard dashboard) {
        this.dashboard = dashboard;
        timetable = new Timetable(dashboard);
        absences = new Absences(dashboard);
        dispatch = new Dispatch(dashboard.account);
    }

    /** Follows a committed edit. */
    void rewire() {
        timetable.rewire();
        absences.rewire();
        dispatch.keepOnly(dashboard.rules());
    }

    void tick(long now) {
        if (!stopped) {
            timetable.tick(now);
            absences.tick(now);
            dispatch.tick(now);
        }
    }

    /** The account is being handed over. Completes when no firing is under way. */
    Future<?> stop() {
        stopped = true;
        return timetable.finish();
    }

    boolean isIdle() {
        return !dashboard.rules().runsUnattended() && dispatch.isIdle();
    }

    void fire(Rule rule, LiveDevice device, String value, long now) {
        fire(rule, device, "", value, now);
    }

    /** @param topic notices are paced for each on its own */
    void fire(Rule rule, LiveDevice device, String topic, String value, long now) {
        act(rule, device, MessageId.RULE);
        dispatch.notify(rule, device, topic, value, now);
    }

    /** The actions that stay within the account. One that is refused, at a limit or as nonsense, stops no other. */
    void act(Rule rule, LiveTarget target, int id) {
        for (Action action : rule.actions()) {
            try {
                switch (action) {
                    case Action.SetPin(Pin pin, String value) -> Relay.fromRule(target, id, pin, value.getBytes(UTF_8));
                    case Action.SetProperty(Pin pin, String name, String value)
                    when target instanceof LiveDevice device -> Relay.property(device, id, pin, name, value);
                    // A tag has no properties, and notices leave as jobs.
                    case Action.SetProperty _, Action.Notice _ -> {}
                }
            } catch (Refusal refused) {
                SKIPPED.report(refused);
            }
        }
    }
}
