package io.pinrelay.session.rules;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.jobs.JobIds;
import io.pinrelay.core.model.Device;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes the jobs of one device, with its names and its dashboard's choices filled in. */
public final class Composer {
    private static final Pattern NAMES = Pattern.compile("\\{DEVICE_NAME}|\\{DEVICE_OWNER_EMAIL}");
    private static final Pattern NAMES_AND_VALUE = Pattern.compile(NAMES.pattern() + "|/pin/");

    private final long account;
    private final String owner;
    private final Letterhead letterhead;
    private final Job.Source source;
    private final long now;

    public Composer(long account, String owner, Letterhead letterhead, Device device, long now) {
        this.account = account;
        this.owner = owner;
        this.letterhead = letterhead;
        this.now = now;
        source = Job.Source.newBuilder()
                .setDashboard(letterhead.dashboard())
                .setDashboardName(letterhead.name())
                .setDevice(device.id())
                .setDeviceName(device.name())
                .build();
    }

    /** What a rule sends about this value. */
    public List<Job> notices(Rule rule, String value) {
        return rule.actions(Action.Notice.class)
                .map(notice -> notice(notice, value))
                .toList();
    }

    private Job notice(Action.Notice notice, String value) {
        return switch (notice) {
            case Action.Push(String message) -> push(message, value);
            case Action.Mail(String subject, String message) -> mail(subject, message, value);
            case Action.Tweet(String message) -> tweet(message, value);
        };
    }

    /** Here and below, {@code /pin/} stays as it is if there is no value. */
    public Job push(String message, @Nullable String value) {
        Job.Push.Builder push = Job.Push.newBuilder()
                .setTitle(source.getDashboardName())
                .setMessage(fill(message, value, Escaping.PLAIN))
                .setUrgent(letterhead.urgent());
        return job().setPush(push).build();
    }

    /** Only the owner chooses who gets mail, so a token that has leaked cannot write to strangers. */
    public Job mail(String subject, String body, @Nullable String value) {
        Job.Mail.Builder mail = Job.Mail.newBuilder()
                .setTo(letterhead.mailTo().isEmpty() ? owner : letterhead.mailTo())
                .setSubject(fill(subject, value, Escaping.PLAIN))
                .setBody(fill(body, value, letterhead.html() ? Escaping.MARKUP : Escaping.PLAIN))
                .setHtml(letterhead.html());
        return job().setMail(mail).build();
    }

    public Job tweet(String message, @Nullable String value) {
        return job().setTweet(Job.Text.newBuilder().setMessage(fill(message, value, Escaping.PLAIN)))
                .build();
    }

    public Job sms(String message) {
        Job.Text.Builder text = Job.Text.newBuilder()
                .setMessage(fill(message, null, Escaping.PLAIN))
                .setTo(letterhead.smsTo());
        return job().setSms(text).build();
    }

    public Job webhook(Job.Webhook request) {
        return job().setWebhook(request).build();
    }

    private Job.Builder job() {
        return Job.newBuilder()
                .setId(JobIds.next())
                .setAccount(account)
                .setOwner(owner)
                .setCreatedAt(now)
                .setSource(source);
    }

    private String fill(String template, @Nullable String value, Escaping escaping) {
        return escaping.fill(template, value == null ? NAMES : NAMES_AND_VALUE, found -> switch (found.group()) {
            case "{DEVICE_NAME}" -> source.getDeviceName();
            case "{DEVICE_OWNER_EMAIL}" -> owner;
            default -> String.valueOf(value).replace('\0', ' ');
        });
    }
}
