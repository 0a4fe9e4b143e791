package io.pinrelay.job.sidekiq;

import static java.util.Objects.requireNonNull;

import io.pinrelay.core.Trouble;
import io.pinrelay.core.jobs.Job;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;

/** One of Sidekiq's queues, with the limits and the ledger that {@code queue.lua} keeps. The bridge's context owns it. */
final class SidekiqQueue {
    enum Fate {
        WAITING,
        TAKEN,
        LOST
    }

    /** The most jobs in one call. Redis does nothing else meanwhile. */
    static final int BATCH = 1000;

    private static final int BATCH_BYTES = 1 << 20;

    /** While it arrives, a job is in Redis's memory several times: as input, as an argument, in Lua and in the list. */
    private static final int COPIES = 4;

    private static final int OVERHEAD_BYTES = 200;
    private static final byte[] SCRIPT = script();

    private final Trouble full = new Trouble(SidekiqQueue.class, "Jobs are waiting for room in Sidekiq's Redis");
    private final SidekiqSettings settings;
    private final RedisLink redis;
    private final Payloads payloads;
    private final InstantSource clock;
    private final String ledger;
    private final List<String> settled = new ArrayList<>();

    SidekiqQueue(Vertx vertx, SidekiqSettings settings, InstantSource clock) {
        this.settings = settings;
        this.clock = clock;
        redis = new RedisLink(vertx, settings.url());
        payloads = new Payloads(settings);
        ledger = "pinrelay:sidekiq:" + settings.queue() + ":";
    }

    /**
     * Pushes as many jobs as the limits allow, from the first, and tells how many that was. One that is in the ledger
     * already counts, and is not pushed again.
     */
    Future<Integer> push(List<Job> jobs) {
        return redis.send(call("room")).compose(room -> push(jobs, room));
    }

    private Future<Integer> push(List<Job> jobs, Response room) {
        long places = room.get(0).toLong();
        long bytes = room.get(1).toLong();
        long now = clock.millis();
        Request request = call("push");
        int offered = 0;
        long size = 0;
        while (offered < Math.min(jobs.size(), places) && size < BATCH_BYTES) {
            Job job = jobs.get(offered);
            byte[] payload = payloads.of(job);
            size += payload.length + OVERHEAD_BYTES;
            if (size * COPIES > bytes) {
                break;
            }
            request.arg(job.getId())
                    .arg(job.getNotBefore() > now ? Payloads.seconds(job.getNotBefore()) : "")
                    .arg(payload);
            offered++;
        }
        if (offered == 0) {
            full.report(
                    places > 0 ? "its memory is at the limit" : "the queue " + settings.queue() + " is at the limit");
            return Future.succeededFuture(0);
        }
        return redis.send(request).map(Response::toInteger);
    }

    /** What has become of each of these jobs, which were pushed. */
    Future<List<Fate>> look(List<Job> jobs) {
        Request request = call("look");
        jobs.forEach(job -> request.arg(job.getId()));
        return redis.send(request)
                .map(letters ->
                        letters.toString().chars().mapToObj(SidekiqQueue::fate).toList());
    }

    /** Nobody will offer these jobs again. */
    void settle(List<String> ids) {
        settled.addAll(ids);
    }

    /** Strikes the settled jobs from the ledger. */
    Future<Void> forgetSettled() {
        if (settled.isEmpty()) {
            return Future.succeededFuture();
        }
        Request request = Request.cmd(Command.ZREM).arg(ledger + "pushed");
        settled.forEach(request::arg);
        settled.clear();
        return redis.send(request).mapEmpty();
    }

    void close() {
        redis.close();
    }

    private static Fate fate(int letter) {
        return switch (letter) {
            case 't' -> Fate.TAKEN;
            case 'w' -> Fate.WAITING;
            default -> Fate.LOST;
        };
    }

    /** Redis compiles the script once. Sending it each time costs little beside a batch, and survives any restart. */
    private Request call(String operation) {
        return Request.cmd(Command.EVAL)
                .arg(SCRIPT)
                .arg(6)
                .arg("queue:" + settings.queue())
                .arg("queues")
                .arg("schedule")
                .arg(ledger + "pushed")
                .arg(ledger + "later")
                .arg(ledger + "notes")
                .arg(operation)
                .arg(settings.queue())
                .arg(settings.maxQueue())
                .arg(settings.maxMemory());
    }

    private static byte[] script() {
        try (InputStream script = requireNonNull(SidekiqQueue.class.getResourceAsStream("queue.lua"))) {
            return script.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
