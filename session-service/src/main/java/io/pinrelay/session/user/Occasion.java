package io.pinrelay.session.user;

import io.pinrelay.core.account.PasswordCodes;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.jobs.JobIds;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Why a user gets a one-time code, which decides how long it lasts and what its mail says. */
enum Occasion {
    INVITATION(7 * 24, "7 days", "Your Pinrelay account", "An account has been made for you."),
    RESET(24, "a day", "A new Pinrelay password", "An admin lets you choose a new password."),
    REQUEST(1, "an hour", "A new Pinrelay password", "You have asked for a new password. If not, you need do nothing.");

    private static final String TEXT = """
            %s

            To choose the password of %s, open %s
            or give your app this code:

            %s

            It works once, within %s.
            """;

    /** An admin who works on the server itself reaches it so. In a mail, it would lead to the reader's own machine. */
    private static final Pattern LOOPBACK =
            Pattern.compile("(?i)https?://(localhost|127(\\.\\d+){3}|0\\.0\\.0\\.0|\\[::1])[:/]");

    private final int hours;
    private final String lifeInWords;
    private final String subject;
    private final String opening;

    Occasion(int hours, String lifeInWords, String subject, String opening) {
        this.hours = hours;
        this.lifeInWords = lifeInWords;
        this.subject = subject;
        this.opening = opening;
    }

    Duration life() {
        return Duration.ofHours(hours);
    }

    Job mail(Credential holder, String code, @Nullable String link, long now) {
        String email = holder.name().email();
        String page = link == null || LOOPBACK.matcher(link).lookingAt()
                ? "the page " + PasswordCodes.PAGE + " of your server"
                : link;
        return Job.newBuilder()
                .setId(JobIds.next())
                .setAccount(holder.account())
                .setOwner(email)
                .setCreatedAt(now)
                .setMail(Job.Mail.newBuilder()
                        .setTo(email)
                        .setSubject(subject)
                        .setBody(TEXT.formatted(opening, email, page, code, lifeInWords)))
                .build();
    }
}
