package io.pinrelay.job;

import static io.pinrelay.job.Samples.push;
import static io.pinrelay.job.Samples.sms;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.jobs.Job;
import io.pinrelay.job.intake.Admission;
import io.pinrelay.job.intake.Declines;
import io.pinrelay.job.store.DeadList;
import io.pinrelay.job.store.Queues;
import io.pinrelay.job.store.Sql;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** What was still in a node's memory or on its disk when account 1 was deleted. Account 2 stays. */
class DeletedAccountTest extends WithJobs {
    @Test
    void nothingThatArrivesLateIsStored() {
        handedOff = Set.of(Job.WorkCase.SMS);
        database.transaction(transaction -> Queues.forget(transaction, 1)).await();

        admit(sms(1, "late"), sms(2, "in time")).await();
        decline(push(1, "late"), push(2, "in time")).await();
        subscribe(1, "http://127.0.0.1/topic");
        subscribe(2, "http://127.0.0.1/topic");

        List.of("outbox", "log", "ntfy").forEach(this::holdsOnlyTheOtherAccount);
    }

    @Test
    void nothingSlipsInBeforeTheDeletionCommits() {
        handedOff = Set.of(Job.WorkCase.SMS);
        Promise<Void> forgotten = Promise.promise();
        Promise<Void> commit = Promise.promise();
        Future<Void> deletion = database.transaction(
                transaction -> Queues.forget(transaction, 1).andThen(forgotten).compose(done -> commit.future()));
        forgotten.future().await();

        Future<?> writes =
                Future.all(admit(sms(1, "late"), sms(2, "in time")), decline(push(1, "late"), push(2, "in time")));
        until(() -> writes.isComplete() || (postgres.waitsOn("with added") && postgres.waitsOn("with notes")));
        commit.complete();
        Future.all(deletion, writes).await();

        List.of("outbox", "log").forEach(this::holdsOnlyTheOtherAccount);
    }

    @Test
    void aRetryThatIsUnderWayLeavesNothingBehind() {
        postgres.execute("""
                insert into job.dead (id, account, kind, lane, seq, died_at, summary, reason, payload)
                select account, account, %d, 0, account, 0, '', '', '' from generate_series(1, 2) account
                """.formatted(Job.SMS_FIELD_NUMBER));
        Promise<Long> revived = Promise.promise();
        Promise<Void> commit = Promise.promise();
        Future<Void> retry = database.transaction(transaction ->
                DeadList.revive(Sql.in(transaction), ALL, 0).andThen(revived).compose(done -> commit.future()));
        assertThat(revived.future().await()).isEqualTo(2);

        Future<Void> deletion = database.transaction(transaction -> Queues.forget(transaction, 1));
        until(() -> postgres.waitsOn("select job.forget"));
        commit.complete();
        Future.all(retry, deletion).await();

        holdsOnlyTheOtherAccount("outbox");
    }

    private Future<?> admit(Job... jobs) {
        return new Admission(context().routes(), UUID.randomUUID(), this::now).admit(database::query, List.of(jobs));
    }

    private Future<?> decline(Job... jobs) {
        Declines declines = new Declines(database::query, this::now);
        List.of(jobs).forEach(job -> declines.add(job, "too soon"));
        return declines.flush();
    }

    private void holdsOnlyTheOtherAccount(String table) {
        assertThat(postgres.number("select sum(account) from job." + table))
                .as(table)
                .isEqualTo(2);
    }
}
