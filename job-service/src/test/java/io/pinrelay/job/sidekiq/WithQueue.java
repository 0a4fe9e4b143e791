package io.pinrelay.job.sidekiq;

import io.pinrelay.core.Hop;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.job.sidekiq.SidekiqQueue.Fate;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.Function;

/** Each call comes from a new bridge, so all that is known of a job must be in Redis. */
abstract class WithQueue extends WithRedis {
    int push(List<Job> jobs) {
        return call(queue -> queue.push(jobs));
    }

    List<Fate> look(List<Job> jobs) {
        return call(queue -> queue.look(jobs));
    }

    private <T> T call(Function<SidekiqQueue, Future<T>> call) {
        return Hop.to(vertx.getOrCreateContext(), () -> {
                    SidekiqQueue queue = new SidekiqQueue(vertx, settings(), clock);
                    return call.apply(queue).andThen(done -> queue.close());
                })
                .await();
    }
}
