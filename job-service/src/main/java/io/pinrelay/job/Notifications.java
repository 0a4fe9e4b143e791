package io.pinrelay.job;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.jobs.JobIds;
import io.pinrelay.core.jobs.Jobs.Receipt;
import io.pinrelay.job.channel.Channels;
import io.pinrelay.job.channel.Result;
import io.pinrelay.job.intake.Admission;
import io.pinrelay.job.store.DeliveryLog;
import io.pinrelay.job.store.NtfyAddress;
import io.pinrelay.job.store.Outbox;
import io.pinrelay.job.store.Outcome;
import io.pinrelay.job.store.Sql;
import io.pinrelay.job.store.Turn;
import io.pinrelay.job.store.Turns;
import io.pinrelay.protocol.Refusal;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What an account's owner can do about its notifications. It needs no node. Make one, and keep it. */
public final class Notifications {
    public record TestResult(Outcome outcome, String detail) {}

    private static final String TITLE = "Pinrelay test";
    private static final String TEXT = "Your notifications arrive here.";

    private final JobContext with;
    private final Sql sql;
    private final Channels channels;

    public Notifications(Vertx vertx, JobContext with) {
        this(
                with,
                new Channels(
                        vertx,
                        with.settings(),
                        with.network(),
                        (job, answer) -> Future.succeededFuture(Optional.empty()),
                        with.clock()));
    }

    Notifications(JobContext with, Channels channels) {
        this.with = with;
        this.sql = with.database()::query;
        this.channels = channels;
    }

    /** Fails with a {@link Refusal} if the URL or the token is malformed. Pushes that wait go to the new address. */
    public Future<NtfyAddress> setNtfy(long account, String url, @Nullable String token) {
        try {
            NtfyAddress address = NtfyAddress.parse(url, token);
            return address.store(sql, account).map(address);
        } catch (IllegalArgumentException e) {
            return Future.failedFuture(Refusal.illegal(String.valueOf(e.getMessage())));
        }
    }

    public Future<Optional<NtfyAddress>> ntfy(long account) {
        return NtfyAddress.read(sql, account);
    }

    /** Tells whether the account had an address. */
    public Future<Boolean> removeNtfy(long account) {
        return NtfyAddress.remove(sql, account);
    }

    /** The newest entries of the delivery log, newest first. */
    public Future<List<DeliveryLog.Entry>> log(long account, int most) {
        return DeliveryLog.read(sql, account, most);
    }

    public Future<TestResult> testPush(long account, String owner) {
        return test(job(account, owner)
                .setPush(Job.Push.newBuilder().setTitle(TITLE).setMessage(TEXT))
                .build());
    }

    /** The mail goes to the owner, and counts towards the day's. */
    public Future<TestResult> testMail(long account, String owner) {
        return test(job(account, owner)
                .setMail(Job.Mail.newBuilder().setTo(owner).setSubject(TITLE).setBody(TEXT))
                .build());
    }

    /** A test enters the outbox like any job, but gets a single attempt, here and now. */
    private Future<TestResult> test(Job job) {
        UUID tester = UUID.randomUUID();
        return new Admission(with.routes(), tester, with.clock())
                .admit(sql, List.of(job))
                .compose(receipts -> {
                    if (receipts.getFirst() != Receipt.QUEUED) {
                        return refusal(job);
                    } else if (with.routes().handsOff(job.getWorkCase())) {
                        return queued("it is queued for Sidekiq");
                    }
                    return new Turns(sql, tester, with.clock())
                            .take(job.getId())
                            .compose(turns ->
                                    turns.isEmpty() ? queued("a node has taken it") : attempt(turns.getFirst()));
                });
    }

    private Future<TestResult> attempt(Turn turn) {
        return channels.send(turn, Promise.promise()).compose(result -> {
            Outcome outcome = result.verdict() == Result.Verdict.DONE ? Outcome.SENT : Outcome.FAILED;
            return new Outbox(with.database(), with.clock())
                    .finish(List.of(turn.key()), outcome, result.detail())
                    .map(new TestResult(outcome, result.detail()));
        });
    }

    private Future<TestResult> refusal(Job job) {
        return log(job.getAccount(), DeliveryLog.KEPT)
                .map(entries -> entries.stream()
                        .filter(entry -> entry.id().equals(job.getId()))
                        .map(DeliveryLog.Entry::detail)
                        .findFirst()
                        .orElse("see the delivery log"))
                .map(reason -> new TestResult(Outcome.NOT_SENT, reason));
    }

    private static Future<TestResult> queued(String detail) {
        return Future.succeededFuture(new TestResult(Outcome.HANDED_OFF, detail));
    }

    private Job.Builder job(long account, String owner) {
        return Job.newBuilder()
                .setId(JobIds.next())
                .setAccount(account)
                .setOwner(owner)
                .setCreatedAt(with.clock().millis());
    }
}
