package io.pinrelay.job.channel;

import io.pinrelay.core.Trouble;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.job.channel.Result.Verdict;
import io.pinrelay.job.http.CallFailure;
import io.pinrelay.job.store.Turn;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.ext.mail.MailClient;
import io.vertx.ext.mail.MailConfig;
import io.vertx.ext.mail.MailMessage;
import io.vertx.ext.mail.SMTPException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Hands mail to the operator's SMTP server. */
final class MailChannel implements Channel {
    private static final int RECIPIENTS = 5;
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern(
                    "EEE, d MMM yyyy HH:mm:ss Z", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

    private final Trouble trouble = new Trouble(MailChannel.class, "Mail waits for the SMTP server");
    private final MailClient client;
    private final MailAddress from;

    MailChannel(Vertx vertx, MailConfig config, MailAddress from) {
        // Left to find a name to greet with, the client asks the name server, which on a home network has none.
        this.client = MailClient.create(vertx, config.setOwnHostname(from.domain()));
        this.from = from;
    }

    @Override
    public Future<Result> send(Turn turn, Future<String> cutOff) {
        Promise<Result> result = Promise.promise();
        client.sendMail(message(turn.job()))
                .map(sent -> new Result(Verdict.DONE, "the SMTP server took it"))
                .otherwise(MailChannel::judge)
                .onSuccess(result::tryComplete);
        cutOff.onSuccess(reason -> result.tryComplete(new Result(Verdict.PASSING, "SMTP: " + reason)));
        return result.future().onSuccess(ended -> {
            if (ended.verdict() == Verdict.PASSING) {
                trouble.report(ended.detail());
            }
        });
    }

    private MailMessage message(Job job) {
        Job.Mail mail = job.getMail();
        List<String> to = recipients(mail.getTo());
        // Given as To, a long list would be folded, and the client then refuses its own header for the line break.
        MailMessage message = new MailMessage()
                .setFrom(from.bare())
                .setBcc(to)
                .setHeaders(MultiMap.caseInsensitiveMultiMap()
                        .add("From", from.header())
                        .add("To", String.join(", ", to))
                        .add("Subject", EncodedWords.of(mail.getSubject()))
                        .add("Message-ID", "<" + job.getId() + "@" + from.domain() + ">")
                        .add("Date", DATE.format(Instant.ofEpochMilli(Channels.wantedAt(job))))
                        .add("Auto-Submitted", "auto-generated"));
        String body = mail.getBody().replace("\r\n", "\n");
        return mail.getHtml() ? message.setHtml(body) : message.setText(body);
    }

    private static List<String> recipients(String list) {
        List<String> recipients = Stream.of(list.split("[,;]"))
                .filter(text -> !text.isBlank())
                .map(text -> MailAddress.parse(text)
                        .orElseThrow(() -> new IllegalArgumentException("a recipient is not an e-mail address"))
                        .bare())
                .toList();
        if (recipients.isEmpty() || recipients.size() > RECIPIENTS) {
            throw new IllegalArgumentException("a mail has from 1 to " + RECIPIENTS + " recipients");
        }
        return recipients;
    }

    /** A refused login or sender is the operator's to mend, and the mail waits for that. */
    private static Result judge(Throwable failure) {
        if (failure instanceof SMTPException refusal) {
            String step = String.valueOf(refusal.getMessage());
            if (step.startsWith("AUTH")) {
                return new Result(Verdict.PASSING, "SMTP: the login was refused with " + refusal.getReplyCode());
            }
            boolean aboutThisMail =
                    step.matches("(?s)(recipient|DATA|sending data).*") && refusal.getReplyCode() != 530;
            return new Result(
                    refusal.isPermanent() && aboutThisMail ? Verdict.NOT_HERE : Verdict.PASSING,
                    "SMTP: " + refusal.getReplyMessage());
        }
        // The client's own complaints have no type, only these words.
        String complaint = String.valueOf(failure.getMessage());
        if (complaint.startsWith("message exceeds")) {
            return new Result(Verdict.NOT_HERE, "SMTP: the mail is larger than the server allows");
        } else if (complaint.startsWith("STARTTLS required")) {
            return new Result(Verdict.PASSING, "SMTP: the server offers no TLS, so it does not get the password");
        } else if (complaint.startsWith("login is required")) {
            return new Result(Verdict.PASSING, "SMTP: the server offers no way to log in");
        }
        return new Result(Verdict.PASSING, "SMTP: " + CallFailure.of(failure).reason());
    }
}
