package io.pinrelay.job.sidekiq;

import static io.pinrelay.job.sidekiq.SidekiqQueue.Fate.LOST;
import static io.pinrelay.job.sidekiq.SidekiqQueue.Fate.TAKEN;
import static io.pinrelay.job.sidekiq.SidekiqQueue.Fate.WAITING;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.testkit.TestRedis;
import io.pinrelay.testkit.TestSidekiq;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Telling a job that was taken from one that was lost, and the limits. */
class SidekiqQueueTest extends WithQueue {
    private final List<Job> jobs = jobs(4);

    @Test
    void takesAPasswordAsRedisCliDoes() {
        redis.command("acl", "setuser", "default", ">a+b=");
        RedisLink link = new RedisLink(vertx, "redis://a+b=@127.0.0.1:" + redis.port());

        assertThat(link.send(Request.cmd(Command.PING)).await().toString()).isEqualTo("PONG");
    }

    @Test
    void followsJobsAmongThoseOfOtherProducers() {
        pushOthers(700);
        push(jobs.subList(0, 2));
        pushOthers(3);
        push(jobs.subList(2, 4));
        pushOthers(700);
        assertThat(look(jobs)).containsOnly(WAITING);

        take(700);
        assertThat(look(jobs)).containsOnly(WAITING);
        take(1);
        assertThat(look(jobs)).containsExactly(TAKEN, WAITING, WAITING, WAITING);
        take(2);
        assertThat(look(jobs)).containsExactly(TAKEN, TAKEN, WAITING, WAITING);
        take(4);
        assertThat(look(jobs)).containsOnly(TAKEN);
    }

    @Test
    void doesNotTakeAJobForGoneBehindMoreThanItWillRead() {
        maxQueue = 4;
        push(jobs);
        redis.command("eval", "for i = 1, 3000 do redis.call('rpush', KEYS[1], '{}') end", "1", QUEUE);
        assertThat(look(jobs)).containsOnly(WAITING);
    }

    @Test
    void aJobThatRedisHasIsNotPushedTwice() {
        push(jobs.subList(0, 2));
        take(1);
        assertThat(push(jobs)).isEqualTo(4);
        assertThat(take(9)).isEqualTo(ids(jobs.subList(1, 4)));
    }

    @Test
    void deletingOneJobSaysNothingOfThoseBeforeIt() {
        push(jobs);
        redis.command("eval", "redis.call('lrem', KEYS[1], 1, redis.call('lindex', KEYS[1], 0))", "1", QUEUE);
        assertThat(look(jobs)).containsOnly(WAITING);
    }

    @Test
    void aRestartOrAFlushLosesAll() {
        push(jobs);
        redis.kill();
        redis.start();
        pushOthers(1);
        assertThat(look(jobs)).containsOnly(LOST);

        push(jobs);
        redis.command("flushall");
        push(jobs(1));
        take(1);
        assertThat(look(jobs)).containsOnly(LOST);
    }

    @Test
    void anOlderSnapshotLosesWhatCameAfterIt() {
        push(jobs.subList(0, 2));
        take(1);
        redis.command("save");
        push(jobs.subList(2, 4));
        redis.kill();
        redis.start();
        push(jobs(2));

        assertThat(look(jobs)).containsExactly(TAKEN, WAITING, LOST, LOST);
        take(9);
        assertThat(look(jobs)).containsExactly(TAKEN, TAKEN, LOST, LOST);
    }

    @Test
    void aFailoverLosesWhatTheReplicaHadNotGot() {
        try (TestRedis replica = new TestRedis("secret").start()) {
            push(jobs.subList(0, 2));
            take(1);
            copy(redis, replica);
            push(jobs.subList(2, 4));
            // The bridge knows one address, so the promoted replica's data is brought there.
            copy(replica, redis);
        }
        assertThat(look(jobs)).containsExactly(TAKEN, WAITING, LOST, LOST);
    }

    private static void copy(TestRedis primary, TestRedis replica) {
        primary.command("config", "set", "repl-diskless-sync", "no");
        replica.command("config", "set", "masterauth", "secret");
        replica.command("replicaof", "127.0.0.1", "" + primary.port());
        await().until(() -> replica.command("info", "replication").contains("master_link_status:up"));
        replica.command("replicaof", "no", "one");
    }

    @Test
    void anEvictedQueueIsNotAnEmptiedOne() {
        redis.command("config", "set", "maxmemory-policy", "allkeys-lru");
        push(jobs);
        take(1);
        assertThat(look(jobs)).containsExactly(TAKEN, WAITING, WAITING, WAITING);

        evictOnly(QUEUE);
        pushOthers(1);
        assertThat(look(jobs)).containsExactly(TAKEN, LOST, LOST, LOST);
    }

    @Test
    void anEvictedScheduleIsNotAnEmptiedOne() {
        redis.command("config", "set", "maxmemory-policy", "allkeys-lru");
        List<Job> later = List.of(job().setNotBefore(now + 1000).build());
        push(later);
        evictOnly("schedule");
        assertThat(look(later)).containsExactly(LOST);
    }

    @Test
    void theEvictionOfOtherKeysRepeatsNothing() {
        redis.command("config", "set", "maxmemory-policy", "allkeys-lru");
        push(jobs);
        take(1);
        redis.command("set", "cached", "page");
        evictOnly("cached");
        assertThat(look(jobs)).containsExactly(TAKEN, WAITING, WAITING, WAITING);
    }

    @Test
    void anOldCopyInTheQueueSaysNothingOfOtherJobs() {
        push(jobs.subList(0, 1));
        redis.command("del", LEDGER);
        push(jobs.subList(1, 4));
        push(jobs.subList(0, 1));
        assertThat(look(jobs)).containsOnly(WAITING);
    }

    /** Redis picks its victims by chance, so it is left only one. */
    private void evictOnly(String key) {
        long before = info("evicted_keys");
        redis.command("expire", key, "1000");
        redis.command("config", "set", "maxmemory-policy", "volatile-random", "maxmemory", "1");
        await().until(() -> info("evicted_keys") > before);
        redis.command("config", "set", "maxmemory-policy", "allkeys-lru", "maxmemory", "0");
    }

    @Test
    void followsAScheduledJobThroughTheScheduleAndTheQueue() {
        List<Job> later = List.of(job().setNotBefore(now + 1000).build());
        push(later);
        push(later);
        push(jobs);
        take(4);
        assertThat(look(jobs)).containsOnly(TAKEN);
        assertThat(look(later)).containsExactly(WAITING);
        assertThat(redis.number("zcard", "schedule")).isEqualTo(1);

        pushOthers(1);
        TestSidekiq.ruby(redis, "require 'sidekiq/scheduled'; Sidekiq::Scheduled::Enq.new.enqueue_jobs");
        await().until(() -> {
            assertThat(look(later)).containsExactly(WAITING);
            return redis.command("zrange", LEDGER, "0", "-1").containsAll(ids(later));
        });
        take(1);
        assertThat(look(later)).containsExactly(WAITING);
        assertThat(take(1)).isEqualTo(ids(later));
        assertThat(look(later)).containsExactly(TAKEN);
    }

    @Test
    void oneLargeBatchStopsAtTheQueuesLimit() {
        maxQueue = 100;
        pushOthers(30);
        push(List.of(job().setNotBefore(now + 1000).build()));

        assertThat(push(jobs(1000))).isEqualTo(69);
        assertThat(push(jobs(1))).isZero();
        assertThat(length()).isEqualTo(99);
    }

    @Test
    void scheduledJobsThatNobodyFollowsFreeTheirPlaces() {
        maxQueue = 1;
        push(List.of(job().setNotBefore(now + 1000).build()));
        assertThat(push(jobs)).isZero();

        redis.command("zpopmin", "schedule");
        await().until(() -> push(jobs) == 1);
    }

    @Test
    void largeJobsStopAtTheMemoryLimit() {
        maxMemory = 16 << 20;
        fillWithLargeJobs();
        assertThat(info("used_memory_peak")).isBetween(maxMemory / 2, maxMemory);
    }

    @Test
    void redisOwnLimitCountsToo() {
        redis.command("config", "set", "maxmemory", "8mb", "maxmemory-policy", "allkeys-lru");
        fillWithLargeJobs();
        assertThat(info("evicted_keys")).isZero();
        assertThat(length()).isGreaterThan(10);
    }

    private void fillWithLargeJobs() {
        Job.Text.Builder large = Job.Text.newBuilder().setMessage("x".repeat(200_000));
        List<Job> rest =
                Stream.generate(() -> job().setSms(large).build()).limit(200).toList();
        for (int count = push(rest); count > 0; count = push(rest)) {
            rest = rest.subList(count, rest.size());
        }
        assertThat(rest).isNotEmpty();
    }

    private void pushOthers(int count) {
        List<String> words = new ArrayList<>(List.of("lpush", QUEUE));
        for (int i = 0; i < count; i++) {
            words.add("{\"class\":\"Other\",\"args\":[],\"jid\":\"" + job().getId() + "\"}");
        }
        redis.command(words.toArray(String[]::new));
    }
}
