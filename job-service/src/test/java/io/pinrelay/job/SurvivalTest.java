package io.pinrelay.job;

import static io.pinrelay.core.jobs.Job.WorkCase.MAIL;
import static io.pinrelay.core.jobs.Job.WorkCase.PUSH;
import static io.pinrelay.core.jobs.Job.WorkCase.SMS;
import static io.pinrelay.core.jobs.Job.WorkCase.WEBHOOK;
import static io.pinrelay.job.Endpoint.status;
import static io.pinrelay.job.Samples.mail;
import static io.pinrelay.job.Samples.push;
import static io.pinrelay.job.Samples.sms;
import static io.pinrelay.job.Samples.webhook;
import static io.pinrelay.job.store.Outcome.FAILED;
import static io.pinrelay.job.store.Outcome.NOT_SENT;
import static io.pinrelay.job.store.Outcome.RETRYING;
import static io.pinrelay.job.store.Outcome.SENT;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.job.intake.Admission;
import io.pinrelay.job.store.Lane;
import io.pinrelay.job.store.Turns;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.http.HttpServerRequest;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Outages, restarts, and nodes that share an outbox. */
class SurvivalTest extends WithJobs {
    @Test
    void anAlarmRaisedWithoutPostgresOutlastsARestart() {
        subscribe(1, web.url("/topic"));
        JobService node = start();
        postgres.goDown();
        queue(node, push(1, "first"));
        Job unrouted = queue(node, push(2, "nowhere to go"));
        stop(node);
        queue(start(), push(1, "second"));

        postgres.comeBack();
        until(() -> web.calls().size() == 2);
        assertThat(web.calls()).extracting(Endpoint.Call::body).containsExactly("first", "second");
        assertThat(logged(unrouted, NOT_SENT)).isEqualTo(Routes.NO_NTFY);
    }

    @Test
    void aCallThatEndsWithoutPostgresIsNotRepeated() {
        Promise<HttpServerRequest> arrived = Promise.promise();
        JobService node = start();
        Job job = queue(node, webhook(1, 1, web.on("/hook", arrived::complete)));
        HttpServerRequest request = arrived.future().await();
        postgres.goDown();
        request.response().end("done");
        until(() -> !answers.isEmpty());
        Job declined = push(1, "during the outage");
        node.decline(declined, "too soon");
        queue(node, webhook(2, 1, web.url("/other")));

        postgres.comeBack();
        until(() -> waiting() == 0 && web.calls().size() == 2);
        logged(job, SENT);
        logged(declined, NOT_SENT);
        assertThat(web.uris()).containsExactly("/hook", "/other");
    }

    @Test
    void aStoppedNodeHandsItsCallsBack() {
        JobService node = start();
        Job job = queue(node, webhook(1, 1, web.hanging("/hook")));
        until(() -> web.calls().size() == 1);
        stop(node);
        assertThat(logged(job, RETRYING)).isEqualTo("the node stopped");

        web.on("/hook", status(200));
        start("other");
        pass(ofSeconds(11));
        logged(job, SENT);
    }

    @Test
    void aDeadNodesJobIsTakenWhenItsLeaseEnds() {
        UUID dead = UUID.randomUUID();
        Job job = webhook(1, 1, web.url("/hook"));
        new Admission(context().routes(), dead, this::now)
                .admit(database::query, List.of(job))
                .await();
        Turns turns = new Turns(database::query, dead, this::now);
        assertThat(turns.take(Set.of(Lane.of(job))).await()).hasSize(1);
        turns.claimWebhooks(ofSeconds(30)).await();

        start();
        pass(ofSeconds(59));
        afterALook();
        assertThat(web.calls()).isEmpty();
        pass(ofSeconds(1));
        logged(job, SENT);
    }

    @Test
    void aWebhookStaysWithItsNodeWhileThatLives() {
        JobService home = start("home");
        ends(home, webhook(1, 1, web.on("/hook", status(500))), RETRYING);
        until(() -> postgres.number("select count(*) from job.caller") == 1);
        pass(ofSeconds(20));
        // Overdue by more than its head start, and still not another node's to take.
        assertThat(new Turns(database::query, UUID.randomUUID(), () -> now().plusSeconds(9))
                        .due(Set.of(WEBHOOK))
                        .await())
                .isEmpty();
    }

    @Test
    void whatWaitedForSidekiqIsDoneHereOnceThatIsSwitchedOff() {
        handedOff = Set.of(PUSH, MAIL, SMS);
        JobService node = start();
        Job alarm = queue(node, push(1, "alarm"));
        List<Job> unroutable =
                List.of(queue(node, mail(1, "mail")), queue(node, sms(1, "text")), queue(node, push(2, "push")));
        subscribe(1, web.url("/topic"));
        pass(ofMinutes(1));
        afterALook();
        assertThat(web.calls()).isEmpty();
        stop(node);

        handedOff = Set.of();
        start("other");
        logged(alarm, SENT);
        pass(ofDays(6));
        afterALook();
        assertThat(waiting()).isEqualTo(3);
        pass(ofDays(1));
        unroutable.forEach(job -> assertThat(logged(job, FAILED)).contains("nothing was set up"));
        assertThat(queues.list().await()).extracting(queue -> queue.dead()).containsExactly(1L, 1L, 0L, 0L, 1L);
    }

    @Test
    void aNodeThatMayNotCallAnAddressLeavesTheJobForOneThatMay() {
        JobService lenient = start("lenient");
        Job job = webhook(1, 1, web.on("/hook", status(500)));
        ends(lenient, job, RETRYING);
        stop(lenient);
        web.on("/hook", status(200));

        allowed = "";
        start("strict");
        pass(ofMinutes(1));
        assertThat(logged(job, RETRYING, 2)).contains("private");
        allowed = "127.0.0.1";
        start("lenient");
        pass(ofSeconds(2));
        logged(job, SENT);
    }

    @Test
    void anIdleNodeWritesNothing() {
        JobService node = start();
        ends(node, webhook(1, 1, web.url("/hook")), SENT);
        until(() -> postgres.number("select count(*) from job.caller") == 1);
        // Counts every row that changes, and the looks by which the test knows that the node is awake.
        postgres.execute("""
                create table writes (); create sequence looks;
                create function wrote() returns trigger language plpgsql as 'begin insert into writes default values; return null; end';
                create function looked() returns trigger language plpgsql as 'begin perform nextval(''looks''); return null; end';
                create trigger looked after delete on job.outbox execute function looked();
                """);
        // One table at a time, since the node may lock them in another order.
        for (String table : List.of("outbox", "caller", "log")) {
            postgres.execute("create trigger wrote after insert or update or delete on job." + table
                    + " for each row execute function wrote()");
        }
        for (int looks = 1; looks <= 3; looks++) {
            int wanted = looks;
            pass(ofMinutes(1));
            until(() -> postgres.number("select coalesce(pg_sequence_last_value('looks'), 0)") >= wanted);
            if (looks == 1) {
                postgres.execute("delete from writes");
            }
        }
        assertThat(postgres.number("select count(*) from writes")).isZero();
    }

    @Test
    void jobsOfATransactionAreDoneOnlyIfItCommits() {
        JobService node = start();
        Future<Object> failed =
                database.transaction(transaction -> node.submit(transaction, List.of(webhook(1, 1, web.url("/no"))))
                        .compose(submitted -> Future.failedFuture("rolled back")));
        failed.otherwiseEmpty().await();
        Job job = webhook(1, 1, web.url("/yes"));
        database.transaction(transaction -> node.submit(transaction, List.of(job)))
                .await();
        logged(job, SENT);
        assertThat(web.uris()).containsExactly("/yes");
    }
}
