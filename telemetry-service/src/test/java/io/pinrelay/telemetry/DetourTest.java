package io.pinrelay.telemetry;

import static io.pinrelay.testkit.Patience.await;
import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.history.Retention;
import io.pinrelay.core.history.Rollup;
import io.pinrelay.core.history.Step;
import io.pinrelay.core.storage.Spool;
import io.pinrelay.telemetry.proto.Batch;
import io.pinrelay.telemetry.proto.Rows;
import io.pinrelay.telemetry.proto.Share;
import io.pinrelay.telemetry.proto.SpoolEntry;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When a node publishes, publishes again, and stores by itself. The test plays the topic and the processors. */
class DetourTest extends ServiceFixture {
    private static final Duration AT_ONCE = Duration.ZERO;
    private static final Duration NEVER = Duration.ofHours(1);

    private final List<Batch> published = new CopyOnWriteArrayList<>();
    private volatile boolean brokerDown;

    @Test
    void onlyOneBatchGoesAgainWhileProcessorsAreAwayAndTheRestOnceTheyAreSeenToWork() {
        Node node = start(NEVER, Duration.ofMillis(500), NEVER, Long.MAX_VALUE);
        int rows = 3 * Journal.MAX_BATCH_ROWS + 1;
        node.onLoop(() ->
                LongStream.range(0, rows).forEach(series -> node.series(series).record(1, now)));
        advance(MINUTE);
        await().until(() -> copiesOf(1) >= 3 && copiesOf(4) == 1);
        assertThat(List.of(copiesOf(2), copiesOf(3), copiesOf(4))).containsOnly(1L);

        process(Shares.of(published.get(0)));

        await().until(() -> copiesOf(3) == 2 && copiesOf(4) == 2);
        published.forEach(batch -> process(Shares.of(batch)));
        await().until(() -> postgres.number("SELECT sequence FROM telemetry.origins") == 4);
        assertThat(readingsIn("minutes")).isEqualTo(rows);
        assertThat(postgres.number("SELECT count(*) FROM telemetry.receipts")).isZero();
    }

    @Test
    void switchingKafkaOffAddsOnlyWhatIsMissing() {
        try (Journal journal = new Journal(spool, Long.MAX_VALUE, true)) {
            Tally other = new Tally().reset(OTHER_PIN, 2, now);
            other.account = 1;
            journal.seal(List.of(new Tally().reset(PIN, 1, now), other), tally -> true);
            Batch batch = journal.queue().nextToPublish().orElseThrow().batch();
            done(new Origins(database).enter(journal.origins().spool(), UUID.fromString(batch.getOrigin())));
            published.add(batch);
        }
        List<Share> shares = Shares.of(published.get(0));
        process(shares.subList(0, 1));
        assertThat(readingsIn("minutes")).isOne();

        Node node = start();
        process(shares);
        assertThat(readingsIn("minutes")).isEqualTo(2);

        node.stop();
        start();
        await().until(() -> postgres.number("SELECT count(*) FROM telemetry.origins") == 0);
        process(shares);
        assertThat(readingsIn("minutes")).isEqualTo(2);
    }

    @Test
    void aChartIsRightWithoutKafkaAndTheTopicGetsItsBatchAfterARestart() {
        brokerDown = true;
        Node node = start(AT_ONCE, NEVER, NEVER, Long.MAX_VALUE);
        node.record(PIN, 10, 20);
        advance(MINUTE);

        assertThat(node.latest(PIN, Step.MINUTE)).containsExactly(new Rollup(MIDNIGHT, 2, 30, 10, 20, 20));

        node.stop();
        brokerDown = false;
        start(NEVER, NEVER, NEVER, Long.MAX_VALUE);
        await().until(() -> copiesOf(1) == 1);
        process(Shares.of(published.get(0)));
        assertThat(readingsIn("minutes")).isEqualTo(2);
    }

    @Test
    void aNodeStoresByItselfWhatIsLongOverdue() {
        start(NEVER, NEVER, AT_ONCE, Long.MAX_VALUE).record(PIN, 1);

        advance(MINUTE);

        await().until(() -> readingsIn("minutes") == 1);
    }

    @Test
    void aSpoolThatKafkaLeavesToFillUpLosesNoHistory() {
        brokerDown = true;
        int roomForOneBatch = 100;
        Node node = start(NEVER, NEVER, NEVER, roomForOneBatch);

        for (int minute = 1; minute <= 3; minute++) {
            node.record(PIN, minute);
            advance(MINUTE);
            long sent = minute;
            await().until(() -> readingsIn("minutes") == sent);
        }
    }

    @Test
    void whatAFullSpoolDropsWithoutPostgresStillArrivesFromTheTopicOnce() {
        int roomForTwoBatches = 160;
        Node node = start(NEVER, NEVER, NEVER, roomForTwoBatches);
        sendAMinute(node, 1);
        process(Shares.of(published.get(0)));
        postgres.goDown();
        LongStream.rangeClosed(2, 6).forEach(minute -> sendAMinute(node, minute));
        postgres.comeBack();

        // The node is quicker than the processors, and has even restarted when they come to its batches.
        await().until(() -> postgres.number("SELECT sequence FROM telemetry.origins") == 6);
        assertThat(readingsIn("minutes")).isLessThan(6);
        node.stop();
        start();
        for (int delivery = 0; delivery < 2; delivery++) {
            published.forEach(batch -> process(Shares.of(batch)));
            assertThat(readingsIn("minutes")).isEqualTo(6);
        }
    }

    @Test
    void aGapEndsWithItsReceiptsAndLaterCopiesCountForNothing() {
        UUID spoolId = UUID.randomUUID();
        UUID origin = UUID.randomUUID();
        LongFunction<Batch> batch = sequence -> Batch.newBuilder()
                .setOrigin(origin.toString())
                .setSequence(sequence)
                .setRows(RowsCodec.encode(List.of(new Tally().reset(PIN, 1, now))))
                .build();
        apply(spoolId, batch.apply(1));
        apply(spoolId, batch.apply(3));
        process(Shares.of(batch.apply(2)));
        assertThat(readingsIn("minutes")).isEqualTo(3);

        postgres.execute("UPDATE telemetry.origins SET gaps_end = now()");
        apply(spoolId, batch.apply(4));
        process(Shares.of(batch.apply(2)));

        assertThat(readingsIn("minutes")).isEqualTo(4);
        assertThat(postgres.number("SELECT count(*) FROM telemetry.receipts")).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSpoolWithoutAccountsStillApplies(boolean withKafka) {
        Rows rows = Rows.newBuilder()
                .addSeriesDelta(PIN)
                .addLastTimeDelta(now)
                .addCount(1)
                .addLast(5)
                .build();
        Batch batch = Batch.newBuilder()
                .setOrigin(UUID.randomUUID().toString())
                .setSequence(3)
                .setRows(rows)
                .build();
        try (Spool old = new Spool(spool)) {
            old.append(SpoolEntry.newBuilder()
                    .setSpoolId(UUID.randomUUID().toString())
                    .build()
                    .toByteArray());
            old.append(SpoolEntry.newBuilder().setBatch(batch).build().toByteArray());
            old.append(SpoolEntry.newBuilder().setUnsealed(rows).build().toByteArray());
        }

        Node node = withKafka ? start(NEVER, NEVER, NEVER, Long.MAX_VALUE) : start();

        await().until(() -> published.size() == (withKafka ? 2 : 0));
        published.forEach(again -> process(Shares.of(again)));
        advance(MINUTE);
        assertThat(node.latest(PIN, Step.MINUTE)).containsExactly(new Rollup(MIDNIGHT, 2, 10, 5, 5, 5));
    }

    private Node start(Duration forQueries, Duration resendAfter, Duration bypassAfter, long spoolBytes) {
        Detour detour = new Detour(this::publish, forQueries, resendAfter, bypassAfter);
        return new Node(new TelemetryService(database, Retention.FOREVER, spool, this::instant, detour, spoolBytes));
    }

    private void sendAMinute(Node node, long sequence) {
        node.record(PIN, 1);
        advance(MINUTE);
        await().until(() -> copiesOf(sequence) == 1);
    }

    private Future<Void> publish(Batch batch) {
        if (brokerDown) {
            return failedFuture("the broker is down");
        }
        published.add(batch);
        return succeededFuture();
    }

    private void process(List<Share> shares) {
        List<Shares.Decoded> decoded =
                shares.stream().map(share -> Shares.decode(share.toByteArray())).toList();
        done(database.transaction(transaction -> new Origins(database).add(transaction, decoded)));
    }

    private long copiesOf(long sequence) {
        return published.stream()
                .filter(batch -> batch.getSequence() == sequence)
                .count();
    }
}
