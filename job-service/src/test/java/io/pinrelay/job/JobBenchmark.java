package io.pinrelay.job;

import static io.pinrelay.job.Samples.push;
import static io.pinrelay.job.Samples.webhook;

import com.google.errorprone.annotations.FormatMethod;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.job.store.Leased;
import io.pinrelay.job.store.Outbox;
import io.pinrelay.job.store.Outcome;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The figures in docs/notifications.md. Its name keeps it out of the ordinary test run. */
@Timeout(50)
class JobBenchmark extends WithJobs {
    private final Semaphore arrivals = new Semaphore(0);
    private String url;

    /** As in a node that has run for a while: the planner knows the outbox as empty. */
    @BeforeEach
    void prepare() {
        postgres.execute("vacuum analyze");
        callTime = Duration.ofSeconds(15);
        url = web.on("/hook", request -> {
            arrivals.release();
            request.response().end();
        });
    }

    @Test
    void deliveries() throws InterruptedException {
        JobService node = start();
        latency("cold", node, 500);
        for (int accounts : List.of(1000, 1000, 1000, 10)) {
            int jobs = accounts == 10 ? 1000 : 20_000;
            long started = System.nanoTime();
            submit(node, jobs, n -> webhook(n % accounts, 1, url));
            arrivals.acquire(jobs);
            until(() -> waiting() == 0);
            print("%d webhooks of %d accounts: %.0f a second", jobs, accounts, rate(jobs, started));
            postgres.execute("vacuum (analyze, truncate false) job.outbox");
        }
        latency("warm", node, 1000);

        String dead = web.hanging("/dead");
        submit(node, 3000, n -> webhook(10_000 + n, 1, dead));
        latency("beside 3,000 endpoints that have just begun to hang", node, 1000);
        long started = System.nanoTime();
        node.submit(webhook(5000, 1, url));
        arrivals.acquire();
        print("a webhook's first call ever, behind those: %.0f ms", (System.nanoTime() - started) / 1e6);
    }

    @Test
    void bulk() {
        handedOff = Set.of(Job.WorkCase.PUSH);
        start();
        Outbox outbox = new Outbox(database, this::now);
        for (int round = 0; round < 20; round++) {
            outbox.add(List.of(push(1, "a quiet day"))).await();
            drain(outbox);
        }
        for (int accounts : List.of(10, 10_000)) {
            for (int batch = 0; batch < 10; batch++) {
                outbox.add(IntStream.range(0, 10_000)
                                .mapToObj(n -> push(n % accounts, "The freezer is at " + n))
                                .toList())
                        .await();
            }
            long started = System.nanoTime();
            drain(outbox);
            print("100,000 jobs of %d accounts leased and finished: %.0f a second", accounts, rate(100_000, started));
            postgres.execute("vacuum (analyze, truncate false) job.outbox");
        }
    }

    private static void drain(Outbox outbox) {
        UUID holder = UUID.randomUUID();
        List<Leased> batch;
        do {
            batch = outbox.lease(holder, Set.of(Job.WorkCase.PUSH), 1000, Duration.ofMinutes(1), Duration.ZERO)
                    .await();
            outbox.finish(batch.stream().map(Leased::key).toList(), Outcome.HANDED_OFF, "")
                    .await();
        } while (!batch.isEmpty());
    }

    private void latency(String when, JobService node, int calls) throws InterruptedException {
        double[] millis = new double[calls];
        for (int i = 0; i < calls; i++) {
            long started = System.nanoTime();
            node.submit(webhook(i % 100, 1, url));
            arrivals.acquire();
            millis[i] = (System.nanoTime() - started) / 1e6;
        }
        Arrays.sort(millis);
        print(
                "submit to arrival, %s: median %.1f ms, p99 %.1f ms, worst %.0f ms",
                when, millis[calls / 2], millis[calls * 99 / 100], millis[calls - 1]);
    }

    private static void submit(JobService node, int jobs, IntFunction<Job> job) {
        Future.all(IntStream.range(0, jobs).mapToObj(job).map(node::submit).toList())
                .await();
    }

    private static double rate(int jobs, long started) {
        return jobs * 1e9 / (System.nanoTime() - started);
    }

    @FormatMethod
    private static void print(String format, Object... values) {
        System.out.println("jobs: " + String.format(format, values));
    }
}
