package io.pinrelay.session.live;

import io.pinrelay.core.Trouble;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.jobs.Jobs;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.session.rules.Action;
import io.pinrelay.session.rules.Composer;
import io.pinrelay.session.rules.Damper;
import io.pinrelay.session.rules.Rule;
import io.pinrelay.session.rules.Rulebook;
import io.pinrelay.session.rules.Webhook;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** Sends one dashboard's notices and webhook calls off as jobs, at a pace that no sensor can turn into a flood. */
final class Dispatch {
    private static final int NOTICE_BURST = 5;
    private static final Duration NOTICE_PERIOD = Duration.ofMinutes(5);
    private static final String HELD_BACK =
            "the rule fires too often; its newest notification follows within %d minutes, if it still holds"
                    .formatted(NOTICE_PERIOD.toMinutes());
    private static final Trouble UNSENT = new Trouble(Dispatch.class, "Cannot store a rule's job");

    /** @param cause the id of a rule or a webhook */
    private record Lane(long device, long cause, String topic) {}

    private final LiveAccount account;
    private final Jobs jobs;
    private final Damper<Lane> notices = new Damper<>(NOTICE_BURST, NOTICE_PERIOD);
    private final Damper<Lane> calls = new Damper<>(1, Duration.ofSeconds(1));

    Dispatch(LiveAccount account) {
        this.account = account;
        jobs = account.home.jobs;
    }

    void notify(Rule rule, LiveDevice device, String topic, String value, long now) {
        if (rule.actions(Action.Notice.class).findAny().isPresent()) {
            Supplier<List<Job>> made = () -> device.composer(now).notices(rule, value);
            if (notices.offer(
                    new Lane(device.key, rule.id(), topic),
                    now,
                    () -> made.get().forEach(this::submit))) {
                made.get().forEach(job -> jobs.decline(job, HELD_BACK));
            }
        }
    }

    /** What the rule was about is over, so a notice that is held back stays unsent. */
    void withdraw(Rule rule, LiveDevice device) {
        notices.withdraw(new Lane(device.key, rule.id(), ""));
    }

    void call(Webhook webhook, LiveDevice device, String value, long now) {
        calls.offer(new Lane(device.key, webhook.id(), ""), now, () -> {
            Composer composer = device.composer(now);
            try {
                account.budget.requireWebhook(now);
                Job.Webhook request = webhook.request(value, account.owner(), now);
                account.budget.spendOnWebhook(request.getSerializedSize());
                submit(composer.webhook(request));
            } catch (Refusal refused) {
                jobs.decline(composer.webhook(webhook.bare()), String.valueOf(refused.getMessage()));
            }
        });
    }

    void submit(Job job) {
        jobs.submit(job).onFailure(UNSENT::report);
    }

    void keepOnly(Rulebook rules) {
        notices.forget(lane -> !rules.has(lane.cause()));
        calls.forget(lane -> !rules.has(lane.cause()));
    }

    void tick(long now) {
        notices.tick(now);
        calls.tick(now);
    }

    /** The account leaves memory, so what is held back goes now. */
    void flush() {
        notices.flush();
        calls.flush();
    }

    boolean isIdle() {
        return !notices.hasWaiting() && !calls.hasWaiting();
    }
}
