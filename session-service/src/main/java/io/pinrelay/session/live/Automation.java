package io.pinrelay.session.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinrelay.core.Trouble;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.jobs.Jobs;
import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.session.rules.Action;
import io.pinrelay.session.rules.Composer;
import io.pinrelay.session.rules.Damper;
import io.pinrelay.session.rules.Rule;
import io.pinrelay.session.rules.Webhook;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Carries out one dashboard's rules. What a rule writes sets off no further rule, so rules cannot loop. */
final class Automation {
    private static final int NOTICE_BURST = 5;
    private static final Duration NOTICE_PERIOD = Duration.ofMinutes(5);
    private static final String HELD_BACK =
            "the rule fires too often; its newest notification follows within %d minutes, if it still holds"
                    .formatted(NOTICE_PERIOD.toMinutes());

    /** Events are paced by their code, so that a chatty one does not hold back an alarm. This bounds the lanes. */
    private static final int LANES_FOR_CODES = 64;

    private static final Trouble UNSENT = new Trouble(Automation.class, "Cannot store a rule's job");
    private static final Trouble SKIPPED = new Trouble(Automation.class, "Skipped a rule's action");

    private record Lane(long device, long cause, int code) {}

    final Timetable timetable;
    final Absences absences;
    private final LiveDashboard dashboard;
    private final Jobs jobs;
    private final Damper<Lane> notices = new Damper<>(NOTICE_BURST, NOTICE_PERIOD);
    private final Damper<Lane> calls = new Damper<>(1, Duration.ofSeconds(1));
    private boolean stopped;

    Automation(LiveDashboard dashboard) {
        this.dashboard = dashboard;
        jobs = dashboard.account.home.jobs;
        timetable = new Timetable(dashboard);
        absences = new Absences(dashboard);
    }

    /** Follows a committed edit. */
    void rewire() {
        timetable.rewire();
        absences.rewire();
    }

    void tick(long now) {
        if (!stopped) {
            timetable.tick(now);
            absences.tick(now);
            notices.tick(now);
            calls.tick(now);
        }
    }

    /** The account is leaving. Completes when no firing is under way; its next home makes up those that still wait. */
    Future<?> stop() {
        stopped = true;
        notices.flush();
        calls.flush();
        return timetable.claiming();
    }

    boolean isIdle() {
        return !dashboard.rules().runsUnattended() && !notices.hasWaiting() && !calls.hasWaiting();
    }

    void fire(Rule rule, LiveDevice device, String value, long now) {
        fire(rule, device, new Lane(device.key, rule.id(), 0), value, now);
    }

    void onEvent(LiveDevice device, String code, String text, long now) {
        for (Rule rule : dashboard.rules().onEvent(device.id, code)) {
            fire(
                    rule,
                    device,
                    new Lane(device.key, rule.id(), Math.floorMod(code.hashCode(), LANES_FOR_CODES)),
                    text,
                    now);
        }
    }

    /** What the rule was about is over, so a notice that is held back stays unsent. */
    void rearm(Rule rule, LiveDevice device) {
        notices.withdraw(new Lane(device.key, rule.id(), 0));
    }

    void call(Webhook webhook, LiveDevice device, String value, long now) {
        calls.offer(new Lane(device.key, webhook.bare().getWidget(), 0), now, () -> {
            Composer composer = device.composer(now);
            try {
                submit(composer.webhook(webhook.request(value, dashboard.account.owner(), now)));
            } catch (Refusal tooLong) {
                jobs.decline(composer.webhook(webhook.bare()), String.valueOf(tooLong.getMessage()));
            }
        });
    }

    /** The actions that stay within the account. One that is refused, at a limit or as nonsense, stops no other. */
    void act(Rule rule, LiveTarget target, int id) {
        for (Action action : rule.actions()) {
            try {
                if (action instanceof Action.SetPin write) {
                    Relay.fromRule(target, id, write.pin(), write.value().getBytes(UTF_8));
                } else if (action instanceof Action.SetProperty set && target instanceof LiveDevice device) {
                    Relay.property(device, id, Body.of(set.pin().number() + "\0" + set.name() + "\0" + set.value()));
                }
            } catch (Refusal refused) {
                SKIPPED.report(refused);
            }
        }
    }

    /** The actions that leave as jobs. */
    List<Job> notices(Rule rule, LiveDevice device, String value, long now) {
        Composer composer = device.composer(now);
        List<Job> made = new ArrayList<>();
        for (Action.Notice notice : rule.actions(Action.Notice.class).toList()) {
            try {
                made.add(composer.notice(notice, value));
            } catch (Refusal tooLong) {
                jobs.decline(composer.push("", null), String.valueOf(tooLong.getMessage()));
            }
        }
        return made;
    }

    void submit(Job job) {
        jobs.submit(job).onFailure(UNSENT::report);
    }

    private void fire(Rule rule, LiveDevice device, Lane lane, String value, long now) {
        act(rule, device, MessageId.RULE);
        if (rule.actions(Action.Notice.class).findAny().isPresent()
                && notices.offer(
                        lane, now, () -> notices(rule, device, value, now).forEach(this::submit))) {
            notices(rule, device, value, now).forEach(job -> jobs.decline(job, HELD_BACK));
        }
    }
}
