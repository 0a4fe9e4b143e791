package io.pinrelay.job;

import static io.pinrelay.job.Samples.push;
import static io.pinrelay.job.Samples.webhook;
import static io.pinrelay.job.store.Outcome.SENT;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.job.work.Scheduler.Room;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A call that hangs here does so for longer than a test waits. */
class FairnessTest extends WithJobs {
    @Test
    void anAccountsDeadWebhooksDelayNeitherItsAlarmNorOthers() {
        room = new Room(40, Duration.ofHours(1));
        resolver = host -> Promise.<List<InetAddress>>promise().future();
        subscribe(1, web.url("/topic"));
        JobService node = start();
        queue(node, webhook(2, 1, "http://never-resolved.test/"));
        String dead = web.hanging("/dead");
        Future.all(IntStream.range(0, 200)
                        .mapToObj(widget -> node.submit(webhook(1, widget, dead)))
                        .toList())
                .await();
        until(() -> web.calls().size() == 32);

        ends(node, push(1, "alarm"), SENT);
        ends(node, webhook(2, 2, web.url("/fine")), SENT);
        assertThat(web.calls()).hasSize(34);
    }

    @Test
    void moreDeadEndpointsThanPlacesMakeWayAndThenKeepToThemselves() {
        room = new Room(10, Duration.ofMillis(400));
        JobService node = start();
        String dead = web.hanging("/dead");
        Future.all(IntStream.range(100, 140)
                        .mapToObj(account -> node.submit(webhook(account, 1, dead)))
                        .toList())
                .await();
        ends(node, webhook(1, 1, web.url("/fine")), SENT);

        // Those that were cut off come back, into a pool of their own.
        until(() -> postgres.number("select count(*) from job.outbox where attempts = 1") > 30);
        pass(Duration.ofSeconds(1));
        until(() -> postgres.number("select count(*) from job.outbox where attempts = 1 and holder is not null") == 10);
        ends(node, webhook(2, 1, web.url("/fine")), SENT);
        assertThat(postgres.number("select max(attempts) from job.outbox")).isOne();
    }
}
