package io.pinrelay.job.sidekiq;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.job.sidekiq.SidekiqSettings.Format;
import io.pinrelay.testkit.TestSidekiq;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class PayloadsTest extends WithQueue {
    @Test
    void areWhatRubyWouldHaveMade() {
        push(List.of(job().build(), job().setNotBefore(now + 30_250).build()));
        assertThat(redis.command("smembers", "queues")).containsExactly("default");
        TestSidekiq.ruby(redis, """
                job = {"account" => 9223372036854775805, "owner" => "ann@example.com", "title" => "Cellar",
                       "message" => "Gefrierschrank −18 °C 冷凍庫 🧊 \\"jid\\":\\"0\\" \\\\ \\n\\0\\u2028", "urgent" => false}
                Pinrelay::PushJob.perform_async(job)
                Pinrelay::PushJob.perform_in(30, job)
                """);

        List<String> queued = redis.command("lrange", QUEUE, "0", "-1");
        List<String> scheduled = redis.command("zrange", "schedule", "0", "-1");
        for (List<String> pair : List.of(queued, scheduled)) {
            assertThat(pair).hasSize(2);
            assertThat(shape(pair.get(0))).isEqualTo(shape(pair.get(1)));
        }
        assertThat(redis.command("zscore", "schedule", scheduled.get(0))).containsExactly("1714564830.25");
    }

    /** Blanks out the values that differ from job to job, if they have the right form. */
    private static JsonObject shape(String payload) {
        return new JsonObject(payload.replaceAll("\"jid\":\"[0-9a-f]{24}\"", "\"jid\":\"\"")
                .replaceAll("_at\":\\d{10}\\.\\d+([,}])", "_at\":0.5$1"));
    }

    @Test
    void timesAlwaysHaveAFractionAndNeverAnExponent() {
        assertThat(Payloads.seconds(1_700_000_000_000L)).isEqualTo("1700000000.000");
        assertThat(Payloads.seconds(1_700_000_000_001L)).isEqualTo("1700000000.001");
        assertThat(Payloads.seconds(0)).isEqualTo("0.000");
    }

    @Test
    void aWebhookKeepsItsHeadersInOrder() {
        Job.Header.Builder header = Job.Header.newBuilder().setName("jid");
        push(List.of(job().setSource(Job.Source.newBuilder()
                        .setDashboard(1)
                        .setDashboardName("Home")
                        .setDevice(2)
                        .setDeviceName("Freezer"))
                .setWebhook(Job.Webhook.newBuilder()
                        .setMethod("POST")
                        .setUrl("https://example.com/")
                        .addHeaders(header.setValue("a"))
                        .addHeaders(header.setValue("b"))
                        .setBody("{}")
                        .setWidget(LARGE_ID))
                .build()));

        assertThat(queued().getJsonArray("args")).isEqualTo(new JsonArray("""
                [{"account": 9223372036854775805, "owner": "ann@example.com", "dashboard": 1, "dashboard_name": "Home",
                  "device": 2, "device_name": "Freezer", "method": "POST", "url": "https://example.com/",
                  "headers": [["jid", "a"], ["jid", "b"]], "body": "{}", "widget": 9223372036854775805}]
                """));
    }

    @Test
    void activeJobGetsItsWrapper() {
        format = Format.ACTIVEJOB;
        List<Job> jobs = List.of(
                job().setTweet(Job.Text.newBuilder().setMessage("hello")).build());
        push(jobs);

        JsonObject payload = queued();
        assertThat(payload.getString("class")).isEqualTo("ActiveJob::QueueAdapters::SidekiqAdapter::JobWrapper");
        assertThat(payload.getString("wrapped")).isEqualTo("Pinrelay::TweetJob");
        JsonObject inner = payload.getJsonArray("args").getJsonObject(0);
        assertThat((String) inner.remove("job_id")).matches("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
        assertThat(Instant.parse((String) inner.remove("enqueued_at"))).isEqualTo(clock.instant());
        assertThat(inner).isEqualTo(new JsonObject("""
                {"job_class": "Pinrelay::TweetJob", "provider_job_id": null, "queue_name": "default", "priority": null,
                 "arguments": [{"account": 9223372036854775805, "owner": "ann@example.com", "message": "hello",
                                "_aj_symbol_keys": []}],
                 "executions": 0, "exception_executions": {}, "locale": null, "timezone": null, "scheduled_at": null}
                """));
        assertThat(look(jobs)).containsExactly(SidekiqQueue.Fate.WAITING);
    }

    private JsonObject queued() {
        return new JsonObject(redis.command("lindex", QUEUE, "0").get(0));
    }
}
