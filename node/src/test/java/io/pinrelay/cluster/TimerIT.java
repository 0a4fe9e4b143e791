package io.pinrelay.cluster;

import static io.pinrelay.cluster.rig.Waiting.eventually;
import static io.pinrelay.e2e.client.Rules.eventor;
import static io.pinrelay.e2e.client.Rules.push;
import static io.pinrelay.e2e.client.Rules.rule;
import static io.pinrelay.e2e.client.Rules.secondOfUtcDay;
import static io.pinrelay.e2e.client.Rules.set;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.cluster.rig.Member;
import io.pinrelay.cluster.rig.Owner;
import io.pinrelay.e2e.client.App;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Time rules of accounts that nobody is connected to, due second by second while their home goes away. */
class TimerIT extends OnSharedCluster {
    private static final int RULES = 12;

    @Test
    void eachFiresOnceThroughATakeoverAndADrain() throws Exception {
        Owner killed = Owner.homedAt(cluster, eu);
        Owner drained = Owner.homedAt(cluster, us);

        setRules(killed, eu);
        eventually(() -> assertThat(firings(killed)).isPositive());
        eu.kill();
        assertEachFiredOnce(killed);

        setRules(drained, us);
        eventually(() -> assertThat(firings(drained)).isPositive());
        us.stop();
        assertEachFiredOnce(drained);
    }

    private void setRules(Owner owner, Member home) {

        try (App app = owner.app(home)) {
            Instant first = Instant.now().plusSeconds(3);
            String[] rules = IntStream.range(0, RULES)
                    .mapToObj(i -> rule(
                            "triggerTime: {time: %d}".formatted(secondOfUtcDay(first.plusSeconds(i))),
                            set(2, "rule " + i),
                            push("Time")))
                    .toArray(String[]::new);
            app.ok(33, "1·" + eventor(rules));
        }
    }

    /** The account has no channel, so each push is a count in its delivery log. */
    private void assertEachFiredOnce(Owner owner) {
        eventually(() -> assertThat(firings(owner)).isEqualTo(RULES));
        owner.awaitStored("rule " + (RULES - 1));
        // The log is written as the jobs leave the outbox.
        eventually(() -> assertThat(
                        cluster.postgres.number("select count(*) from job.outbox where account = %d", owner.id()))
                .isZero());
        eventually(() -> assertThat(cluster.postgres.number(
                        "select coalesce(sum(times), 0) from job.log where account = %d", owner.id()))
                .isEqualTo(RULES));
    }

    private long firings(Owner owner) {
        return cluster.postgres.number("select count(*) from session.firing where account = %d", owner.id());
    }
}
