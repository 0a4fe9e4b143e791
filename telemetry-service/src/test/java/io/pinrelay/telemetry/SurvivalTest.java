package io.pinrelay.telemetry;

import static io.pinrelay.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.core.history.Retention;
import io.pinrelay.core.history.Rollup;
import io.pinrelay.core.history.Step;
import io.pinrelay.core.storage.Database;
import io.pinrelay.core.storage.Spool;
import io.pinrelay.telemetry.proto.SpoolEntry;
import io.vertx.core.Future;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What is left after a stop, a kill or an outage: every reading, once. */
class SurvivalTest extends ServiceFixture {
    private static final Rollup TEN_AND_TWENTY = new Rollup(MIDNIGHT, 2, 30, 10, 20, 20);

    enum KilledAfter {
        JOURNALLING,
        SEALING,
        COMMITTING,
        REMOVING
    }

    @ParameterizedTest
    @EnumSource
    void aKillAtAnyStepCountsEachReadingOnce(KilledAfter step) {
        try (Journal journal = new Journal(spool, Long.MAX_VALUE, false)) {
            journal.write(List.of(new Tally().reset(PIN, 10, now)));
            journal.write(List.of(new Tally().reset(PIN, 20, now)));
            List<Runnable> nextSteps = List.of(
                    () -> journal.seal(List.of(), tally -> true),
                    () -> apply(
                            journal.origins().spool(),
                            journal.queue().nextToStore().orElseThrow().batch()),
                    () -> journal.queue().storedUpTo(journal.queue().newestKey()));
            nextSteps.stream()
                    .limit(List.of(KilledAfter.values()).indexOf(step))
                    .forEach(Runnable::run);
            spool = asAKillLeavesIt();
        }

        Node node = start();

        assertThat(readingsIn("minutes")).isEqualTo(2);
        advance(DAY);
        for (Step length : Step.values()) {
            assertThat(node.latest(PIN, length)).containsExactly(TEN_AND_TWENTY);
        }
    }

    @Test
    void aKillAfterAFlushKeepsTheOpenMinute() {
        Node node = start();
        node.record(PIN, 10, 20);
        // Before the minute ends, so that the flush finds it even if a tick starts that.
        node.recordAt(now + MINUTE, PIN, 7);
        advance(MINUTE);
        node.latest(PIN, Step.MINUTE);

        start(asAKillLeavesIt());

        assertThat(readingsIn("minutes")).isEqualTo(3);
    }

    @Test
    void attemptsThatOverlapCountOnce() {
        Origins origins = new Origins(database);
        UUID id = UUID.randomUUID();

        done(Future.all(Stream.generate(() -> origins.apply(id, id, 1, List.of(new Tally().reset(PIN, 1, now))))
                .limit(8)
                .toList()));

        assertThat(readingsIn("days")).isOne();
    }

    @Test
    void nodesThatNeedTheSamePartitionsAtOnceBothSucceed() {
        Origins store = new Origins(database);
        for (int year = 0; year < 5; year++) {
            List<Tally> rows = List.of(new Tally().reset(PIN, 1, now + year * 365L * DAY));
            done(Future.all(Stream.generate(UUID::randomUUID)
                    .limit(4)
                    .map(id -> store.apply(id, id, 1, rows))
                    .toList()));
        }

        assertThat(readingsIn("days")).isEqualTo(20);
    }

    @Test
    void aCommitThatOutlastsItsTimeOutIsNotCountedAgain() {
        postgres.execute("""
                CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS
                    'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END';
                CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON telemetry.origins
                    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION dawdle()""");
        Database impatient = new Database(vertx, postgres.options(), 4, Duration.ofSeconds(2));
        Node node = new Node(new TelemetryService(impatient, Retention.FOREVER, spool, this::instant));
        postgres.holding("SELECT pg_advisory_xact_lock(1)", () -> {
            node.record(PIN, 10, 20);
            advance(MINUTE);
            assertThatThrownBy(() -> done(node.service.range(PIN, Step.MINUTE, 0, now, 1)))
                    .hasMessageContaining("Postgres did not answer");
        });

        // A retry has met the late commit once the batch has left the spool. Any query may outlast this pool's
        // time-out.
        await().ignoreExceptions().until(() -> readingsOnDisk() == 0);
        await().ignoreExceptions()
                .untilAsserted(() -> assertThat(node.latest(PIN, Step.MINUTE)).containsExactly(TEN_AND_TWENTY));
        assertThat(postgres.number("SELECT sequence FROM telemetry.origins")).isOne();
    }

    @Test
    void aStopStoresWhatTheLoopsStillHold() {
        Node node = start();
        node.record(PIN, 10, 20);

        node.stop();

        assertThat(readingsIn("minutes")).isEqualTo(2);
        assertThat(readingsOnDisk()).isZero();
    }

    @Test
    void aChartShowsWhatPostgresHasWhileFlushesFail() {
        Node node = start();
        node.record(PIN, 10, 20);
        advance(MINUTE);
        node.latest(PIN, Step.MINUTE);
        postgres.execute("ALTER TABLE telemetry.inbox ADD CHECK (false) NOT VALID");

        node.record(PIN, 30);
        advance(MINUTE);

        assertThat(node.latest(PIN, Step.MINUTE)).containsExactly(TEN_AND_TWENTY);
    }

    @Test
    void batchesWaitWhilePostgresIsDown() {
        Node node = start();
        postgres.goDown();
        for (int minute = 0; minute < 3; minute++) {
            node.record(PIN, minute);
            advance(MINUTE);
            assertThatThrownBy(() -> node.latest(PIN, Step.MINUTE)).isInstanceOf(Exception.class);
        }

        postgres.comeBack();

        await().until(() -> readingsIn("minutes") == 3);
        assertThat(node.latest(PIN, Step.MINUTE)).extracting(Rollup::last).containsExactly(0.0, 1.0, 2.0);
    }

    @Test
    void aNodeStopsAndStartsWithoutPostgres() {
        postgres.goDown();
        Node node = start();
        node.record(PIN, 10, 20);
        node.stop();
        node = start();
        postgres.comeBack();
        advance(MINUTE);
        await().until(() -> readingsIn("minutes") > 0);

        assertThat(node.latest(PIN, Step.MINUTE)).containsExactly(TEN_AND_TWENTY);
    }

    @Test
    void aFrozenPostgresDoesNotDelayJournalling() {
        Database patient = new Database(vertx, postgres.options(), 4, Duration.ofHours(1));
        Node node = new Node(new TelemetryService(patient, Retention.FOREVER, spool, this::instant));
        postgres.holding("LOCK TABLE telemetry.origins", () -> {
            node.record(PIN, 1);
            advance(MINUTE);
            await().until(() -> postgres.waitsOn("SELECT telemetry.raise_watermark"));

            node.record(PIN, 2, 3);

            await().ignoreExceptions().until(() -> readingsOnDisk() == 3);
            assertThat(postgres.waitsOn("SELECT telemetry.raise_watermark")).isTrue();
        });
        await().until(() -> readingsIn("minutes") == 1);
    }

    @Test
    void aFullSpoolDropsItsOldestBatches() {
        int roomForTwoBatches = 160;
        Node node = new Node(
                new TelemetryService(database, Retention.FOREVER, spool, this::instant, null, roomForTwoBatches));
        postgres.goDown();
        for (int minute = 0; minute < 5; minute++) {
            node.record(PIN, minute);
            advance(MINUTE);
            assertThatThrownBy(() -> node.latest(PIN, Step.MINUTE)).isInstanceOf(Exception.class);
        }

        postgres.comeBack();

        // A query might share the failure of a retry that began during the outage.
        await().until(() -> readingsIn("minutes") >= 2);
        assertThat(node.latest(PIN, Step.MINUTE)).extracting(Rollup::last).containsExactly(3.0, 4.0);
    }

    @Test
    void watermarksOfEarlierRunsGoAndThoseOfOtherNodesStay() {
        for (Path file : List.of(folder.resolve("other"), spool, spool, spool)) {
            Node node = start(file);
            node.record(PIN, 1);
            node.stop();
        }

        start();

        await().until(() -> postgres.number("SELECT count(*) FROM telemetry.origins") == 1);
        assertThat(readingsIn("minutes")).isEqualTo(4);
    }

    private Path asAKillLeavesIt() {
        try {
            return Files.copy(spool, folder.resolve(UUID.randomUUID().toString()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private long readingsOnDisk() {
        List<Tally> tallies = new ArrayList<>();
        try (Spool copy = new Spool(asAKillLeavesIt())) {
            for (long key : copy.keys()) {
                SpoolEntry entry = SpoolEntry.parseFrom(copy.read(key));
                tallies.addAll(
                        RowsCodec.decode(entry.hasBatch() ? entry.getBatch().getRows() : entry.getUnsealed()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return tallies.stream().mapToLong(tally -> tally.count).sum();
    }
}
