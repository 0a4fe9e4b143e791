package io.pinrelay.core.jobs;

import io.vertx.core.Future;
import io.vertx.sqlclient.SqlClient;
import java.util.List;

/** Where slow work leaves the relay. Any thread may call it, and futures complete on the caller's context. */
public interface Jobs {
    enum Receipt {
        /** The job is in the outbox or, while Postgres is away, on this node's disk. */
        QUEUED,
        /** Nothing is set up to do such a job for this account. Its delivery log says so. */
        NO_CHANNEL,
        /** The account has too many jobs waiting, or has sent today's mail. Its delivery log says so. */
        OVER_LIMIT
    }

    /** Fails if the job could be stored nowhere. */
    Future<Receipt> submit(Job job);

    /** Submits jobs if and only if the caller's transaction commits. */
    Future<Void> submit(SqlClient transaction, List<Job> jobs);

    /** Notes in the account's delivery log that this job was not sent, and why. Repeats are counted, not listed. */
    void decline(Job job, String reason);

    /** Whether mail has a way out: an SMTP server, or Sidekiq. */
    boolean sendsMail();

    /** Removes an account's jobs, delivery log and channels, in the transaction that deletes the account. */
    Future<Void> forget(SqlClient transaction, long account);

    /** Names who gets the answers to the webhooks that this node calls. */
    void onAnswer(Answers answers);
}
