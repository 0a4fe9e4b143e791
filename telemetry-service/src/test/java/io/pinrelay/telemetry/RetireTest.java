package io.pinrelay.telemetry;

import static io.pinrelay.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.core.history.SeriesRange;
import io.pinrelay.core.history.Step;
import io.vertx.core.Future;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RetireTest extends ServiceFixture {
    private static final String UNPURGED = "SELECT count(*) FROM telemetry.retired WHERE NOT purged";

    @Test
    void retiredSeriesAreHiddenAtOnceAndPurgedLater() {
        Node node = start();
        LongStream.rangeClosed(1, 4).forEach(id -> node.record(id, 1));
        node.record(Long.MAX_VALUE, 1);
        advance(MINUTE);
        assertThat(node.latest(2, Step.MINUTE)).hasSize(1);

        node.retire(2, 3);
        node.retire(Long.MAX_VALUE - 1023, Long.MAX_VALUE);

        assertThat(done(node.service.latest(List.of(1L, 2L, 3L, 4L, Long.MAX_VALUE), Step.MINUTE, 1, 0)))
                .extracting(List::size)
                .containsExactly(1, 0, 0, 1, 0);
        advance(MINUTE);
        await().until(() -> postgres.number(UNPURGED) == 0);
        assertThat(readingsInEachTable()).containsOnly(2L);
        assertThat(readingsIn("inbox")).isEqualTo(2);
    }

    @Test
    void aLateBatchDoesNotReviveThem() {
        Node late = start(folder.resolve("late"));
        postgres.goDown();
        late.record(PIN, 1, 2);
        late.record(OTHER_PIN, 3);
        late.stop();
        postgres.comeBack();
        start().retire(PIN, PIN);
        advance(MINUTE);
        await().until(() -> postgres.number(UNPURGED) == 0);

        start(folder.resolve("late"));

        assertThat(readingsInEachTable()).containsOnly(1L);
    }

    @Test
    void aTransactionThatFailsRetiresNothing() {
        Node node = start();
        node.record(PIN, 1);
        advance(MINUTE);

        assertThatThrownBy(() -> done(database.transaction(transaction -> node.service
                        .retire(transaction, List.of(new SeriesRange(PIN, PIN)))
                        .compose(retired -> Future.failedFuture("changed its mind")))))
                .hasMessage("changed its mind");

        assertThat(node.latest(PIN, Step.MINUTE)).hasSize(1);
    }

    private List<Long> readingsInEachTable() {
        return List.of(readingsIn("minutes"), readingsIn("hours"), readingsIn("days"));
    }
}
