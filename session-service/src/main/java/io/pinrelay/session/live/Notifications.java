package io.pinrelay.session.live;

import io.pinrelay.core.Limits;
import io.pinrelay.core.Texts;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.jobs.Jobs;
import io.pinrelay.core.model.WidgetType;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.rules.Rule;
import io.pinrelay.session.store.Event;
import io.vertx.core.Future;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;

/**
 * What a device itself asks to have sent, by whatever transport. Each future gives the status for the device. A request
 * that is turned down shows in the delivery log, since few sketches look at the status.
 */
public final class Notifications {
    private static final long PAUSE_MILLIS = 5_000;
    private static final int LONGEST_PUSH = 255;
    private static final int LONGEST_TWEET = 140;
    private static final int LONGEST_SMS = 160;
    private static final int CODES_PACED_APART = 10;

    private record Request(long time, Future<Status> answer) {}

    private final LiveDevice device;
    private final Jobs jobs;
    private final Map<Job.WorkCase, Request> last = new EnumMap<>(Job.WorkCase.class);

    Notifications(LiveDevice device) {
        this.device = device;
        jobs = device.account.home.jobs;
    }

    public Future<Status> push(String text, long now) {
        Job job = device.composer(now).push(Texts.cut(text, LONGEST_PUSH), null);
        return fits(text, LONGEST_PUSH)
                ? send(job, WidgetType.NOTIFICATION, Status.NOT_ACTIVE, Status.NOTIFICATION_NOT_SET_UP)
                : badText(job, LONGEST_PUSH);
    }

    public Future<Status> mail(String subject, String body, long now) {
        return send(
                device.composer(now).mail(subject, body, null),
                WidgetType.EMAIL,
                Status.NOT_ALLOWED,
                Status.NOT_ALLOWED);
    }

    public Future<Status> tweet(String text, long now) {
        return handOff(device.composer(now).tweet(Texts.cut(text, LONGEST_TWEET), null), text, LONGEST_TWEET);
    }

    public Future<Status> sms(String text, long now) {
        return handOff(device.composer(now).sms(Texts.cut(text, LONGEST_SMS)), text, LONGEST_SMS);
    }

    /** Keeps the event, and fires the rules for it. */
    public void logEvent(String code, String description, long now) {
        if (!fits(code, Limits.EVENT_CODE)) {
            throw Refusal.illegal("an event's code is 1 to " + Limits.EVENT_CODE + " characters");
        }
        String kept = Texts.cut(description, Limits.EVENT_DESCRIPTION);
        // A chatty code must not hold back an alarm, but codes that are made up on the spot must not flood.
        String topic = device.attendance.recentCodes() <= CODES_PACED_APART ? code : "";
        for (Rule rule : device.dashboard.rules().onEvent(device.id, code)) {
            device.dashboard.automation.fire(rule, device, topic, kept.isEmpty() ? code : code + ": " + kept, now);
        }
        device.attendance.logged(Event.newBuilder()
                .setTime(now)
                .setCode(code)
                .setDescription(kept)
                .build());
    }

    public void resolveEvent(String code, boolean all, long now) {
        device.attendance.resolved(code, all, now);
    }

    private Future<Status> handOff(Job job, String text, int longest) {
        if (!fits(text, longest)) {
            return badText(job, longest);
        }
        return device.dashboard.isActive() ? submit(job) : inactive(job, Status.NOTIFICATION_NOT_SET_UP);
    }

    private Future<Status> send(Job job, WidgetType widget, Status ifInactive, Status withoutWidget) {
        if (!device.dashboard.isActive()) {
            return inactive(job, ifInactive);
        }
        return device.dashboard.model().has(widget)
                ? submit(job)
                : decline(
                        job,
                        withoutWidget,
                        "the dashboard has no " + widget.name().toLowerCase(Locale.ROOT) + " widget");
    }

    private Future<Status> submit(Job job) {
        Request previous = last.get(job.getWorkCase());
        if (previous != null && Math.abs(job.getCreatedAt() - previous.time()) < PAUSE_MILLIS) {
            jobs.decline(job, "a device may send one every " + PAUSE_MILLIS / 1_000 + " s");
            // That nothing is set up is the better explanation.
            return previous.answer()
                    .map(status -> status == Status.NOTIFICATION_NOT_SET_UP ? status : Status.QUOTA_EXCEEDED);
        }
        Future<Status> answer = jobs.submit(job)
                .map(receipt -> switch (receipt) {
                    case QUEUED -> Status.OK;
                    case NO_CHANNEL -> Status.NOTIFICATION_NOT_SET_UP;
                    case OVER_LIMIT -> Status.QUOTA_EXCEEDED;
                })
                .otherwise(Status.SERVER_ERROR);
        last.put(job.getWorkCase(), new Request(job.getCreatedAt(), answer));
        return answer;
    }

    private Future<Status> inactive(Job job, Status status) {
        return decline(job, status, "the dashboard is not active");
    }

    private Future<Status> badText(Job job, int longest) {
        return decline(job, Status.BAD_NOTIFICATION, "the text must have 1 to " + longest + " characters");
    }

    private Future<Status> decline(Job job, Status status, String reason) {
        jobs.decline(job, reason);
        return Future.succeededFuture(status);
    }

    private static boolean fits(String text, int longest) {
        return !text.isEmpty() && Texts.fits(text, longest);
    }
}
