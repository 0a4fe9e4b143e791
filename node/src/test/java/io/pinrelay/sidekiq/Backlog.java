package io.pinrelay.sidekiq;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.jobs.JobIds;
import io.pinrelay.core.storage.Database;
import io.pinrelay.job.store.Outbox;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgConnectOptions;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Fills an outbox with push messages, of a thousand accounts in turn. */
public final class Backlog {
    /** What a worker gets for such a job, in Ruby. */
    static final String ARGUMENT = """
            {"account" => i % 1000, "owner" => "owner@example.com", "dashboard" => 1, "dashboard_name" => "Home",
             "device" => 0, "device_name" => "Freezer", "title" => "Freezer", "message" => "It is warm: #{i} °C",
             "urgent" => false}""";

    private static final int BATCH = 10_000;

    private Backlog() {}

    /** Gives the jobs' ids. */
    public static List<String> add(PgConnectOptions postgres, int count) {
        Vertx vertx = Vertx.vertx();
        try {
            Outbox outbox = new Outbox(new Database(vertx, postgres, 1, Duration.ofMinutes(1)), InstantSource.system());
            List<String> ids = new ArrayList<>();
            while (ids.size() < count) {
                List<Job> jobs = IntStream.range(ids.size(), Math.min(count, ids.size() + BATCH))
                        .mapToObj(Backlog::job)
                        .toList();
                outbox.add(jobs).await();
                jobs.forEach(job -> ids.add(job.getId()));
            }
            return ids;
        } finally {
            vertx.close().await();
        }
    }

    private static Job job(int i) {
        return Job.newBuilder()
                .setId(JobIds.next())
                .setAccount(i % 1000)
                .setOwner("owner@example.com")
                .setCreatedAt(System.currentTimeMillis())
                .setSource(Job.Source.newBuilder()
                        .setDashboard(1)
                        .setDashboardName("Home")
                        .setDeviceName("Freezer"))
                .setPush(Job.Push.newBuilder().setTitle("Freezer").setMessage("It is warm: " + i + " °C"))
                .build();
    }
}
