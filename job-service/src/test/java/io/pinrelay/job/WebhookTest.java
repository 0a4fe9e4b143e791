package io.pinrelay.job;

import static io.pinrelay.job.Endpoint.status;
import static io.pinrelay.job.Samples.webhook;
import static io.pinrelay.job.store.Outcome.FAILED;
import static io.pinrelay.job.store.Outcome.NOT_SENT;
import static io.pinrelay.job.store.Outcome.RETRYING;
import static io.pinrelay.job.store.Outcome.SENT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.job.store.DeadList;
import io.pinrelay.job.store.Outbox;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WebhookTest extends WithJobs {
    static Job post(String url, String body, String... headers) {
        Job.Builder job = webhook(1, 1, url).toBuilder();
        job.getWebhookBuilder().setMethod("POST").setBody(body);
        for (int i = 0; i < headers.length; i += 2) {
            job.getWebhookBuilder().addHeadersBuilder().setName(headers[i]).setValue(headers[i + 1]);
        }
        return job.build();
    }

    @Test
    void valuesStayTextAndTheAnswerGoesBack() {
        web.on("/k%C3%BChl%20raum", request -> request.response().end("21 °C"));
        Job job = post(
                web.url("/kühl raum?q={a|b}&p=100%"),
                "{\"t\":\"❄\"}",
                "X-Note",
                "grüße\r\nX-Injected: 1",
                "Content-Length",
                "1",
                "",
                "");
        assertThat(ends(start(), job, SENT)).isEqualTo("HTTP 200");

        Endpoint.Call call = web.calls().get(0);
        assertThat(call.uri()).isEqualTo("/k%C3%BChl%20raum?q=%7Ba%7Cb%7D&p=100%25");
        assertThat(call.body()).isEqualTo("{\"t\":\"❄\"}");
        assertThat(new String(call.headers().get("X-Note").getBytes(ISO_8859_1), UTF_8))
                .isEqualTo("grüße X-Injected: 1");
        assertThat(call.headers().get("X-Injected")).isNull();
        assertThat(call.headers().get("Idempotency-Key")).isEqualTo(job.getId());
        assertThat(answers).containsExactly("one: 21 °C");
        assertThat(waiting()).isZero();
    }

    @Test
    void aWidgetOfTheSameIdInAnotherDashboardDoesNotWait() {
        JobService node = start();
        ends(node, webhook(1, 1, web.on("/down", status(503))), RETRYING);
        Job.Builder other = webhook(1, 1, web.on("/up", status(200))).toBuilder();
        other.getSourceBuilder().setDashboard(2);
        ends(node, other.build(), SENT);
    }

    @Test
    void aBacklogFromKafkaIsRecalledAndMadeInFull() {
        String url = web.on("/hook", status(200));
        JobService node = start();
        putOff(IntStream.range(0, 150).mapToObj(n -> webhook(1, 1, url)).toList());
        assertThat(queues.list().await()).allMatch(queue -> queue.later() == 0).anyMatch(queue -> queue.held() == 150);
        queue(node, webhook(1, 1, url));
        assertThat(waiting()).isEqualTo(151);

        pass(ofMinutes(2));
        until(() -> waiting() == 0);
        assertThat(web.calls()).hasSize(151);
    }

    @Test
    void aBacklogGivesWayBeforeItFillsTheAccountsRoom() {
        String url = web.on("/hook", status(200));
        putOff(IntStream.range(0, 9000).mapToObj(n -> webhook(1, 1, url)).toList());
        queue(start(), webhook(1, 1, url));
        assertThat(waiting()).isEqualTo(100);
    }

    /** Adds calls as a bridge leaves them once they are on Kafka. */
    private void putOff(List<Job> calls) {
        long now = now().toEpochMilli();
        long later = now + ofHours(1).toMillis();
        new Outbox(database, () -> Instant.ofEpochMilli(later)).add(calls).await();
        postgres.execute("update job.outbox set holder = '" + Outbox.TOPIC + "', held_until = " + now);
    }

    @Test
    void theStatusDecidesWhatFollows() {
        JobService node = start();
        for (int code : List.of(200, 201, 202, 204, 302, 304, 400, 401, 404, 410, 408, 429, 500, 503)) {
            boolean passing = code == 408 || code >= 429;
            Job job = webhook(1, code, web.on("/" + code, status(code)));
            assertThat(ends(node, job, code <= 302 ? SENT : passing ? RETRYING : FAILED))
                    .isEqualTo("HTTP " + code);
        }
        assertThat(answers).isEmpty();
    }

    @Test
    void malformedCallsFailAtOnceAndNoSecretIsLogged() {
        JobService node = start();
        assertThat(ends(node, post("ftp://secret", ""), FAILED)).contains("URL");
        assertThat(ends(node, post(web.url("/"), "", "secret\r\nname", "v"), FAILED))
                .contains("header");
        assertThat(web.calls()).isEmpty();

        String url = web.on(
                "/secret",
                request -> request.response()
                        .setStatusCode(403)
                        .setStatusMessage("secret")
                        .end("secret"));
        ends(node, post(url.replace("//", "//me:secret@") + "?key=secret", "secret", "X-Key", "secret"), FAILED);
        assertThat(web.calls().get(0).headers().get("Authorization")).isEqualTo("Basic bWU6c2VjcmV0");
        assertThat(ends(node, post("http://nowhere.test/secret", ""), RETRYING)).isEqualTo("the host is unknown");
        assertThat(log(1) + " " + queues.dead(ALL, 10).await())
                .contains("POST 127.0.0.1:" + web.port())
                .doesNotContain("secret");
    }

    @Test
    void anAnswerIsCappedInSizeAndTimeButTheCallIsNotRepeated() {
        JobService node = start();
        String most = "x".repeat(96 << 10);
        assertThat(ends(
                        node,
                        webhook(
                                1,
                                1,
                                web.on("/over", request -> request.response().end(most + "x"))),
                        SENT))
                .contains("larger than 96 KiB");
        ends(node, webhook(1, 1, web.on("/most", request -> request.response().end(most))), SENT);

        stop(node);

        // Only the calls that are meant to run out of time get little of it.
        callTime = ofSeconds(2);
        node = start();
        Job stalled = queue(
                node,
                webhook(
                        1,
                        2,
                        web.on(
                                "/stall",
                                request -> request.response().setChunked(true).write("x"))));
        Job silent = queue(node, webhook(1, 3, web.hanging("/silent")));
        assertThat(logged(stalled, SENT)).isEqualTo("HTTP 200; no answer in 2 s");
        assertThat(logged(silent, RETRYING)).isEqualTo("no answer in 2 s");
        assertThat(answers).containsExactly("one: " + most);
    }

    @Test
    void retriesBackOffUnderOneIdUntilTheDeadListAndCanBeRevived() {
        Job job = queue(start(), webhook(1, 1, web.on("/hook", status(503))));
        for (int failures = 1; failures <= 10; failures++) {
            logged(job, RETRYING, failures);
            Duration full = ofSeconds(Math.min(300, 1 << (failures - 1)));
            assertThat(dueIn()).isBetween(full.multipliedBy(4).dividedBy(5), full);
            pass(failures < 10 ? full : ofHours(1));
        }
        logged(job, FAILED);
        assertThat(queues.dead(ALL, 10).await()).extracting(DeadList.Entry::id).containsExactly(job.getId());

        web.on("/hook", request -> request.response().end("old"));
        assertThat(queues.retry(new DeadList.Filter(List.of(job.getId()), null, null))
                        .await())
                .isOne();
        assertThat(logged(job, SENT)).contains("too late");
        assertThat(answers).isEmpty();
        assertThat(queues.dead(ALL, 10).await()).isEmpty();
        assertThat(web.calls())
                .hasSize(12)
                .allMatch(call -> call.headers().get("Idempotency-Key").equals(job.getId()));
    }

    @Test
    void aNewerCallWaitsBehindARetryWhoseAnswerIsDropped() {
        JobService node = start();
        ends(node, webhook(1, 1, web.on("/hook", status(503, "Retry-After", "20")) + "?on"), RETRYING);
        assertThat(dueIn()).isEqualTo(ofSeconds(20));
        web.on("/hook", request -> request.response().end(request.query()));
        Job newer = queue(node, webhook(1, 1, web.url("/hook?off")));
        pass(ofSeconds(19));
        afterALook();
        assertThat(web.uris()).containsExactly("/hook?on");

        pass(ofSeconds(1));
        logged(newer, SENT);
        assertThat(web.uris()).containsExactly("/hook?on", "/hook?on", "/hook?off");
        assertThat(answers).containsExactly("one: off");
    }

    @Test
    void aCallThatAlwaysFailsLetsTheOthersBy() {
        JobService node = start();
        Job poison = queue(node, webhook(1, 1, web.on("/poison", status(500))));
        Job next = queue(node, webhook(1, 1, web.url("/fine")));
        for (int failures = 1; failures < 8; failures++) {
            logged(poison, RETRYING, failures);
            pass(dueIn());
        }
        logged(poison, FAILED);
        logged(next, SENT);
    }

    @Test
    void aDeadEndpointKeepsOnlyTheNewestCallsAndGetsThemWhenItIsBack() {
        JobService node = start();
        ends(node, webhook(1, 1, web.on("/hook", status(502)) + "?0"), RETRYING);
        List<Job> calls = IntStream.rangeClosed(1, 300)
                .mapToObj(n -> webhook(1, 1, web.url("/hook?" + n)))
                .toList();
        Future.all(calls.stream().map(node::submit).toList()).await();
        assertThat(waiting()).isEqualTo(100);
        assertThat(log(1).stream()
                        .filter(entry -> entry.outcome() == NOT_SENT)
                        .mapToLong(entry -> entry.times())
                        .sum())
                .isEqualTo(201);
        assertThat(web.calls()).hasSize(1);

        web.on("/hook", status(200));
        pass(ofMinutes(1));
        until(() -> waiting() == 0);
        assertThat(web.uris().subList(2, 101))
                .isEqualTo(IntStream.rangeClosed(202, 300)
                        .mapToObj(n -> "/hook?" + n)
                        .toList());
    }

    @Test
    void theDeadListIsBounded() {
        JobService node = start();
        Future.all(IntStream.range(0, 90)
                        .mapToObj(n -> List.of(webhook(1, n % 2, "no URL"), webhook(1, 2 + n, "no URL")))
                        .flatMap(List::stream)
                        .map(node::submit)
                        .toList())
                .await();
        until(() -> waiting() == 0);
        assertThat(queues.dead(ALL, 1000).await()).hasSize(DeadList.KEPT_WEBHOOKS);
    }
}
