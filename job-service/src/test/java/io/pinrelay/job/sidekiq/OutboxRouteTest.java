package io.pinrelay.job.sidekiq;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.KafkaSettings;
import io.pinrelay.core.jobs.Job;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class OutboxRouteTest extends BridgeContract {
    @Override
    KafkaSettings kafka() {
        return null;
    }

    @Test
    void aHundredThousandJobsWaitInTheOutboxWhileTheWorkerIsStopped() {
        maxQueue = 1_000_000;
        maxMemory = 16 << 20;
        List<Job> jobs = add(jobs(100_000));
        start();
        await().until(() -> info("used_memory") > maxMemory * 0.85);
        long[] last = {0};
        await().pollInterval(Duration.ofMillis(500)).until(() -> last[0] == (last[0] = length()));
        assertThat(info("used_memory_peak")).isLessThan(maxMemory);
        assertThat(rows()).isEqualTo(100_000);

        List<String> taken = drain();
        assertThat(taken).hasSize(100_000);
        assertThat(new HashSet<>(taken).containsAll(ids(jobs))).isTrue();
    }

    @Test
    void recallsWhatAKafkaBridgePublishedAfterItStarted() {
        List<Job> jobs = add(jobs(2));
        new Published(database, clock).mark(List.of(1L, 2L)).await();
        start();
        List<Job> probe = add(jobs(1));
        await().until(() -> length() > 0);
        assertThat(take(9)).isEqualTo(ids(probe));
        await().until(() -> rows() == 2);

        now = clock.instant().plus(Published.STALE).toEpochMilli();
        assertThat(drain()).isEqualTo(ids(jobs));
    }

    @Test
    void keepsItsLeasesWhileJobsWait() {
        add(jobs(3));
        start();
        awaitLength(3);
        // Postgres shows a renewal before the bridge has heard of it, so two steps must be shorter than a lease.
        for (int i = 0; i < 6; i++) {
            now = clock.millis() + 10_000;
            await().until(() -> postgres.number("select min(held_until) from job.outbox") > now + 20_000);
            assertThat(outbox.lease(UUID.randomUUID(), kinds, 9, Claims.TERM, Duration.ZERO)
                            .await())
                    .isEmpty();
        }
    }

    @Test
    void leavesOtherKindsAloneAndGivesBackWhatItHolds() {
        kinds = Set.of(Job.WorkCase.SMS);
        Job sms = job().setSms(Job.Text.getDefaultInstance()).build();
        add(List.of(job().build(), sms));
        String bridge = start();
        awaitLength(1);
        assertThat(postgres.number("select count(holder) from job.outbox")).isEqualTo(1);

        stop(bridge);
        assertThat(postgres.number("select count(holder) from job.outbox")).isZero();
        assertThat(take(9)).containsExactly(sms.getId());
    }

    @Test
    void anIdleBridgeLeavesRedisAlone() {
        add(jobs(1));
        start();
        drain();
        awaitAllFinished();

        redis.command("config", "resetstat");
        await().during(Duration.ofMillis(1200))
                .until(() -> redis.command("info", "commandstats").stream().noneMatch(line -> line.contains("eval")));
    }
}
