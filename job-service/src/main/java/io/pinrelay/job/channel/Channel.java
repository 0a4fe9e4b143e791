package io.pinrelay.job.channel;

import io.pinrelay.job.store.Turn;
import io.vertx.core.Future;

/** A way out of the node, for one kind of job. */
interface Channel {
    /**
     * Makes one attempt.
     *
     * @param cutOff ends the attempt, with this reason, when it completes
     * @throws IllegalArgumentException if the job is malformed, with a message that repeats nothing of it
     */
    Future<Result> send(Turn turn, Future<String> cutOff);
}
