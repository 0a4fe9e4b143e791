package io.pinrelay.telemetry;

import static io.vertx.core.Future.succeededFuture;

import io.pinrelay.core.Hop;
import io.pinrelay.core.history.Recorder;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** The recorders of all event loops. Any thread may use it. */
final class Recorders {
    private record Loop(Context context, LoopRecorder recorder) {}

    private final InstantSource clock;
    private final List<Loop> loops = new CopyOnWriteArrayList<>();

    /** Every reading from before this time is part of a flush that has begun. */
    private final AtomicLong unflushedSince = new AtomicLong();

    Recorders(InstantSource clock) {
        this.clock = clock;
    }

    Recorder add(Context context) {
        LoopRecorder recorder = new LoopRecorder(unflushedSince, clock);
        loops.add(new Loop(context, recorder));
        return recorder;
    }

    /** The readings since the last call. They are valid until the next. */
    Future<List<Tally>> collect() {
        return askAll(LoopRecorder::collect);
    }

    /** Copies of a series' readings that are not collected yet. */
    Future<List<Tally>> peek(long series) {
        return askAll(recorder -> recorder.peek(series));
    }

    /** Comes before the flush collects, so a reading is either collected or noted as unflushed. */
    void beginFlushUpTo(long time) {
        unflushedSince.set(time);
    }

    boolean hasUnflushedBefore(long time) {
        return unflushedSince.get() < time;
    }

    private Future<List<Tally>> askAll(Function<LoopRecorder, List<Tally>> question) {
        List<Future<List<Tally>>> answers = loops.stream()
                .map(loop -> Hop.to(loop.context(), () -> succeededFuture(question.apply(loop.recorder()))))
                .toList();
        return Future.all(answers).map(all -> {
            List<Tally> tallies = new ArrayList<>();
            answers.forEach(answer -> tallies.addAll(answer.result()));
            return tallies;
        });
    }
}
