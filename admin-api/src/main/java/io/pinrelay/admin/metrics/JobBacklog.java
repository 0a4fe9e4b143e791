package io.pinrelay.admin.metrics;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.pinrelay.core.jobs.JobQueues;
import io.pinrelay.core.jobs.JobQueues.Queue;
import io.pinrelay.core.metrics.Measured;
import io.vertx.core.Future;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The whole cluster's jobs, counted in Postgres for each scrape. While that is away, they are left out. */
public final class JobBacklog implements Measured {
    private final JobQueues queues;
    private final InstantSource clock;
    private @Nullable MultiGauge jobs;
    private @Nullable MultiGauge ages;

    public JobBacklog(JobQueues queues, InstantSource clock) {
        this.queues = queues;
        this.clock = clock;
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        jobs = MultiGauge.builder("pinrelay.jobs")
                .description("Jobs in the cluster's outbox and dead list")
                .register(registry);
        ages = MultiGauge.builder("pinrelay.jobs.oldest")
                .description("How long the oldest job in the cluster's outbox has been there")
                .baseUnit("seconds")
                .register(registry);
    }

    @Override
    public Future<?> refresh() {
        show(List.of());
        return queues.list().onSuccess(this::show);
    }

    private synchronized void show(List<Queue> counted) {
        List<MultiGauge.Row<?>> counts = new ArrayList<>();
        List<MultiGauge.Row<?>> oldest = new ArrayList<>();
        for (Queue queue : counted) {
            Tags kind = Tags.of("kind", JobQueues.nameOf(queue.kind()));
            Map.of("due", queue.due(), "later", queue.later(), "held", queue.held(), "dead", queue.dead())
                    .forEach((state, count) -> counts.add(MultiGauge.Row.of(kind.and("state", state), count)));
            Instant since = queue.oldest();
            oldest.add(MultiGauge.Row.of(
                    kind, since == null ? 0 : Math.max(0, clock.millis() - since.toEpochMilli()) / 1000.0));
        }
        requireNonNull(jobs).register(counts, true);
        requireNonNull(ages).register(oldest, true);
    }
}
