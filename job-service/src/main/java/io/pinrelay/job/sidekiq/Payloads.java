package io.pinrelay.job.sidekiq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.pinrelay.core.jobs.Job;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.UUID;

/** Writes a job as Sidekiq's client would. Users' workers read this, so its fields are only ever added to. */
final class Payloads {
    /** Rails defines this name for Sidekiq 6 and 7, and Sidekiq 8 keeps it as an alias. */
    private static final String WRAPPER = "ActiveJob::QueueAdapters::SidekiqAdapter::JobWrapper";

    private static final JsonFactory JSON = new JsonFactory();

    private final String queue;
    private final boolean activeJob;

    Payloads(SidekiqSettings settings) {
        queue = settings.queue();
        activeJob = settings.format() == SidekiqSettings.Format.ACTIVEJOB;
    }

    /** The form that a job has in the schedule. One that enters the queue gets its {@code enqueued_at} there. */
    byte[] of(Job job) {
        StringWriter text = new StringWriter(512);
        try (JsonGenerator json = JSON.createGenerator(text)) {
            json.writeStartObject();
            json.writeBooleanField("retry", true);
            json.writeStringField("queue", queue);
            json.writeStringField("class", activeJob ? WRAPPER : className(job));
            json.writeArrayFieldStart("args");
            if (activeJob) {
                writeActiveJob(json, job);
                json.writeEndArray();
                json.writeStringField("wrapped", className(job));
            } else {
                writeArgument(json, job);
                json.writeEndArray();
            }
            json.writeStringField("jid", job.getId());
            json.writeFieldName("created_at");
            json.writeNumber(seconds(job.getCreatedAt()));
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString().getBytes(UTF_8);
    }

    /** Always with a fraction, since Sidekiq 8 reads a whole number as milliseconds. */
    static String seconds(long millis) {
        return BigDecimal.valueOf(millis, 3).toPlainString();
    }

    private static String className(Job job) {
        return switch (job.getWorkCase()) {
            case MAIL -> "Pinrelay::MailJob";
            case PUSH -> "Pinrelay::PushJob";
            case WEBHOOK -> "Pinrelay::WebhookJob";
            case TWEET -> "Pinrelay::TweetJob";
            case SMS -> "Pinrelay::SmsJob";
            case WORK_NOT_SET -> throw new IllegalArgumentException("job " + job.getId() + " has no work");
        };
    }

    /** With no locale and no time zone, ActiveJob uses the application's own. */
    private void writeActiveJob(JsonGenerator json, Job job) throws IOException {
        json.writeStartObject();
        json.writeStringField("job_class", className(job));
        json.writeStringField(
                "job_id", UUID.nameUUIDFromBytes(job.getId().getBytes(UTF_8)).toString());
        json.writeNullField("provider_job_id");
        json.writeStringField("queue_name", queue);
        json.writeNullField("priority");
        json.writeArrayFieldStart("arguments");
        writeArgument(json, job);
        json.writeEndArray();
        json.writeNumberField("executions", 0);
        json.writeObjectFieldStart("exception_executions");
        json.writeEndObject();
        json.writeNullField("locale");
        json.writeNullField("timezone");
        json.writeStringField("enqueued_at", iso(job.getCreatedAt()));
        json.writeStringField("scheduled_at", job.getNotBefore() == 0 ? null : iso(job.getNotBefore()));
        json.writeEndObject();
    }

    private static String iso(long millis) {
        return Instant.ofEpochMilli(millis).toString();
    }

    private void writeArgument(JsonGenerator json, Job job) throws IOException {
        json.writeStartObject();
        json.writeNumberField("account", job.getAccount());
        json.writeStringField("owner", job.getOwner());
        if (job.hasSource()) {
            json.writeNumberField("dashboard", job.getSource().getDashboard());
            json.writeStringField("dashboard_name", job.getSource().getDashboardName());
            json.writeNumberField("device", job.getSource().getDevice());
            json.writeStringField("device_name", job.getSource().getDeviceName());
        }
        writeWork(json, job);
        if (activeJob) {
            json.writeArrayFieldStart("_aj_symbol_keys");
            json.writeEndArray();
        }
        json.writeEndObject();
    }

    private static void writeWork(JsonGenerator json, Job job) throws IOException {
        switch (job.getWorkCase()) {
            case MAIL -> {
                json.writeStringField("to", job.getMail().getTo());
                json.writeStringField("subject", job.getMail().getSubject());
                json.writeStringField("body", job.getMail().getBody());
                json.writeBooleanField("html", job.getMail().getHtml());
            }
            case PUSH -> {
                json.writeStringField("title", job.getPush().getTitle());
                json.writeStringField("message", job.getPush().getMessage());
                json.writeBooleanField("urgent", job.getPush().getUrgent());
            }
            case WEBHOOK -> {
                json.writeStringField("method", job.getWebhook().getMethod());
                json.writeStringField("url", job.getWebhook().getUrl());
                // Pairs, so that no name of a user's becomes a key, which Sidekiq or ActiveJob might take for its own.
                json.writeArrayFieldStart("headers");
                for (Job.Header header : job.getWebhook().getHeadersList()) {
                    json.writeArray(new String[] {header.getName(), header.getValue()}, 0, 2);
                }
                json.writeEndArray();
                json.writeStringField("body", job.getWebhook().getBody());
                json.writeNumberField("widget", job.getWebhook().getWidget());
            }
            case TWEET -> json.writeStringField("message", job.getTweet().getMessage());
            case SMS -> {
                json.writeStringField("to", job.getSms().getTo());
                json.writeStringField("message", job.getSms().getMessage());
            }
            case WORK_NOT_SET -> {}
        }
    }
}
