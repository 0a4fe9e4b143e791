package io.pinrelay.telemetry;

import static io.vertx.core.Future.succeededFuture;

import io.pinrelay.core.history.Recorder;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** The recorders of all event loops. Any thread may use it. */
final class Recorders {
    private record Loop(Context context, LoopRecorder recorder) {
        Future<List<Tally>> collect() {
            return Contexts.call(context, () -> succeededFuture(recorder.collect()));
        }
    }

    private final List<Loop> loops = new CopyOnWriteArrayList<>();

    /** Every reading from before this time is part of a flush that has begun. */
    private final AtomicLong unflushedSince = new AtomicLong();

    Recorder add(Context context) {
        LoopRecorder recorder = new LoopRecorder(unflushedSince);
        loops.add(new Loop(context, recorder));
        return recorder;
    }

    /** The readings since the last call. They are valid until the next. */
    Future<List<Tally>> collect() {
        return Future.all(loops.stream().map(Loop::collect).toList()).map(all -> {
            List<Tally> news = new ArrayList<>();
            all.<List<Tally>>list().forEach(news::addAll);
            return news;
        });
    }

    /** Comes before the flush collects, so a reading is either collected or noted as unflushed. */
    void beginFlushUpTo(long time) {
        unflushedSince.set(time);
    }

    boolean hasUnflushedBefore(long time) {
        return unflushedSince.get() < time;
    }
}
