package io.pinrelay.job.sidekiq;

import io.pinrelay.core.jobs.Job;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;

/** Where a bridge gets jobs. What it has not finished goes to another bridge if it dies. The bridge's context owns it. */
interface Feed {
    /** A job that is due within this time goes to Sidekiq's schedule. One that is due later waits in the outbox. */
    Duration HORIZON = Duration.ofMinutes(1);

    /** What the delivery log says. */
    String TAKEN = "a Sidekiq worker has taken it";

    /** Keeps hold of the jobs given so far, and gives some more if they are wanted. It must be called every few seconds. */
    Future<List<Job>> next(boolean wanted);

    /** False once the job is finished, or has passed to another bridge. */
    boolean holds(Job job);

    /** Those of these jobs that a bridge on the other route has finished, and perhaps struck from the ledger. */
    Future<List<Job>> finishedElsewhere(List<Job> jobs);

    /** Lets go of jobs that a worker has taken. The feed reports their ids as settled once it cannot give them again. */
    Future<Void> finish(List<Job> jobs);

    /** Leaves the unfinished jobs to other bridges. */
    Future<Void> close();
}
