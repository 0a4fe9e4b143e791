package io.pinrelay.job;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.jobs.JobIds;
import java.time.Instant;

/** Jobs as the rules would make them. */
public final class Samples {
    public static final Instant NOON = Instant.parse("2027-01-04T12:00:00Z");

    private Samples() {}

    public static Job.Builder job(long account) {
        return Job.newBuilder()
                .setId(JobIds.next())
                .setAccount(account)
                .setOwner("owner@example.com")
                .setCreatedAt(NOON.toEpochMilli());
    }

    public static Job push(long account, String message) {
        return job(account).setPush(Job.Push.newBuilder().setMessage(message)).build();
    }

    public static Job mail(long account, String subject) {
        return job(account)
                .setMail(Job.Mail.newBuilder()
                        .setTo("owner@example.com")
                        .setSubject(subject)
                        .setBody("See the subject."))
                .build();
    }

    public static Job webhook(long account, long widget, String url) {
        return job(account)
                .setWebhook(
                        Job.Webhook.newBuilder().setMethod("GET").setUrl(url).setWidget(widget))
                .build();
    }

    public static Job sms(long account, String message) {
        return job(account).setSms(Job.Text.newBuilder().setMessage(message)).build();
    }
}
