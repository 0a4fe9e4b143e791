package io.pinrelay.cluster.rig;

import static io.pinrelay.cluster.rig.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.net.NetClient;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/** Many devices on one event loop. They all dial at once, and stay connected until the crowd is closed. */
public final class Crowd implements AutoCloseable {
    private final Vertx vertx =
            Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1).setPreferNativeTransport(true));
    private final Context loop = vertx.getOrCreateContext();
    private final NetClient client = vertx.createNetClient();
    private final List<Board> boards;
    private long readingTimer = -1;

    /** Each device tries its entries in turn, as if DNS gave it them. */
    public Crowd(List<Fleet.Unit> units, Function<Fleet.Unit, List<Member>> entries) {
        boards = units.stream()
                .map(unit -> new Board(
                        vertx,
                        client,
                        unit,
                        entries.apply(unit).stream().map(Member::endpoint).toList()))
                .toList();
        loop.runOnContext(_ -> boards.forEach(Board::dial));
    }

    /** Waits until all are logged in, and none waits for an answer. */
    public void awaitSettled() {
        eventually(() -> assertThat(
                        onLoop(() -> boards.stream().filter(Board::isSettled).count()))
                .as("devices that are logged in")
                .isEqualTo(boards.size()));
    }

    public void startReadings(Duration interval) {
        readingTimer = onLoop(() -> vertx.setPeriodic(interval.toMillis(), tick -> boards.forEach(Board::sendReading)));
    }

    /** Waits until each device has had this many more readings acknowledged. */
    public void awaitReadings(int more) {
        List<Board.Diary> before = diaries();
        eventually(() -> {
            List<Board.Diary> now = diaries();
            for (int i = 0; i < now.size(); i++) {
                assertThat(now.get(i).acknowledged())
                        .as(now.get(i)::toString)
                        .isGreaterThanOrEqualTo(before.get(i).acknowledged() + more);
            }
        });
    }

    public void stopReadings() {
        onLoop(() -> vertx.cancelTimer(readingTimer));
        awaitSettled();
    }

    public List<Board.Diary> diaries() {
        return onLoop(() -> boards.stream().map(Board::diary).toList());
    }

    /** Status 9 would stop real firmware for good. */
    public void assertNoTokenWasCalledInvalid() {
        assertThat(diaries()).filteredOn(diary -> diary.refusals().contains(9)).isEmpty();
    }

    @Override
    public void close() {
        onLoop(() -> {
            boards.forEach(Board::retire);
            return null;
        });
        vertx.close().await();
    }

    private <T> T onLoop(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> loop.runOnContext(_ -> task.run()))
                .join();
    }
}
