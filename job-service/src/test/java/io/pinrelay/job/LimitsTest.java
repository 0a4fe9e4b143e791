package io.pinrelay.job;

import static io.pinrelay.job.Endpoint.status;
import static io.pinrelay.job.Samples.mail;
import static io.pinrelay.job.Samples.push;
import static io.pinrelay.job.Samples.sms;
import static io.pinrelay.job.Samples.webhook;
import static io.pinrelay.job.store.Outcome.FAILED;
import static io.pinrelay.job.store.Outcome.NOT_SENT;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.jobs.Jobs.Receipt;
import io.pinrelay.job.intake.Admission;
import io.pinrelay.job.intake.Declines;
import io.pinrelay.job.store.DeliveryLog;
import io.pinrelay.job.store.Queues;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.http.HttpServerRequest;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LimitsTest extends WithJobs {
    @Test
    void aJobWithNoChannelIsInTheLog() {
        JobService node = start();
        for (Job job : List.of(push(1, "push"), mail(1, "mail"), sms(1, "text"))) {
            assertThat(node.submit(job).await()).isEqualTo(Receipt.NO_CHANNEL);
            assertThat(logged(job, NOT_SENT)).containsPattern("ntfy|SMTP|Sidekiq");
        }
        assertThat(waiting()).isZero();
    }

    @Test
    void differentDeclinesStayApartAndAChattyDeviceCrowdsNobodyOut() {
        Declines declines = new Declines(database::query, this::now);
        for (int i = 0; i < 20_000; i++) {
            declines.add(push(2, "reading " + i), "too soon");
        }
        declines.add(push(1, "fire"), "too soon");
        declines.add(push(1, "flood"), "too soon");
        declines.flush().await();

        assertThat(log(1)).extracting(DeliveryLog.Entry::summary).containsExactlyInAnyOrder("fire", "flood");
        assertThat(log(2)).hasSize(11);
        assertThat(log(2).stream().mapToLong(DeliveryLog.Entry::times).sum()).isEqualTo(20_000);
    }

    @Test
    void repeatedDeclinesAreCounted() {
        JobService node = start();
        for (int round = 1; round <= 2; round++) {
            for (int i = 0; i < 1000; i++) {
                node.decline(push(1, "flapping"), "too soon");
            }
            long total = round * 1000L;
            until(() -> log(1).stream().anyMatch(entry -> entry.times() == total));
        }
        assertThat(log(1)).hasSize(1);
    }

    @Test
    void anAccountHasOnlySoManyJobsWaiting() {
        handedOff = Set.of(Job.WorkCase.SMS, Job.WorkCase.PUSH);
        JobService node = start();
        assertThat(node.submit(sms(1, "x".repeat(Admission.JOB_BYTES))).await()).isEqualTo(Receipt.OVER_LIMIT);
        Future.all(Stream.generate(() -> node.submit(sms(1, "again")))
                        .limit(Admission.WAITING_JOBS)
                        .toList())
                .await();
        assertThat(node.submit(sms(1, "one more")).await()).isEqualTo(Receipt.OVER_LIMIT);
        assertThat(waiting()).isEqualTo(Admission.WAITING_JOBS);
        queue(node, push(1, "another kind"));
        // Nothing but the node analyses tables here.
        until(() -> postgres.number("select reltuples from pg_class where oid = 'job.outbox'::regclass") >= 1000);

        String large = "x".repeat(Admission.JOB_BYTES - 100);
        for (int i = 0; i < Admission.WAITING_BYTES / Admission.JOB_BYTES; i++) {
            queue(node, sms(2, large));
        }
        assertThat(node.submit(sms(2, large)).await()).isEqualTo(Receipt.OVER_LIMIT);
    }

    @Test
    void aDeletedAccountLeavesNothingEvenWithACallUnderWay() {
        subscribe(1, web.on("/topic", status(403)));
        JobService node = start();
        ends(node, push(1, "dead"), FAILED);
        Promise<HttpServerRequest> arrived = Promise.promise();
        queue(node, webhook(1, 1, web.on("/hook", arrived::complete)));
        HttpServerRequest request = arrived.future().await();

        database.transaction(transaction -> Queues.forget(transaction, 1)).await();
        request.response().setStatusCode(404).end();
        stop(node);
        for (String table : List.of("outbox", "dead", "log", "ntfy")) {
            assertThat(postgres.number("select count(*) from job." + table)).isZero();
        }
    }
}
