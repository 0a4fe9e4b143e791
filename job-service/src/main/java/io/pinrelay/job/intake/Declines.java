package io.pinrelay.job.intake;

import static java.util.Objects.requireNonNull;

import io.pinrelay.core.Trouble;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.job.store.DeliveryLog;
import io.pinrelay.job.store.DeliveryLog.Note;
import io.pinrelay.job.store.Lane;
import io.pinrelay.job.store.Outcome;
import io.pinrelay.job.store.Sql;
import io.pinrelay.job.store.Summary;
import io.vertx.core.Future;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Gathers what was not sent, so that a flood of refusals costs few writes. Any thread may add to it. */
public final class Declines {
    private static final int MOST = 10_000;

    /** How many texts of one cause are told apart. The rest are counted together, under the latest of them. */
    private static final int TEXTS = 10;

    private record Cause(Lane lane, int dashboard, int device, String reason) {}

    private final Trouble lost = new Trouble(Declines.class, "The delivery log misses entries");
    private final Map<Cause, Map<String, Note>> waiting = new ConcurrentHashMap<>();
    private final Sql sql;
    private final InstantSource clock;
    private Future<Void> writing = Future.succeededFuture();

    public Declines(Sql sql, InstantSource clock) {
        this.sql = sql;
        this.clock = clock;
    }

    public void add(Job job, String reason) {
        keep(new Note(job, clock.millis(), Outcome.NOT_SENT, reason, 1));
    }

    /** Writes what has gathered, unless a write is under way. What fails is kept for the next. One context calls it. */
    public Future<Void> flush() {
        if (writing.isComplete() && !waiting.isEmpty()) {
            List<Note> notes = new ArrayList<>();
            waiting.keySet()
                    .forEach(cause ->
                            notes.addAll(requireNonNull(waiting.remove(cause)).values()));
            writing = DeliveryLog.add(sql, notes).onFailure(failure -> notes.forEach(this::keep));
        }
        return writing.otherwiseEmpty();
    }

    /** Also writes what came during the write that is under way. */
    public Future<Void> close() {
        return flush().compose(written -> flush());
    }

    private void keep(Note note) {
        Job.Source source = note.job().getSource();
        Cause cause = new Cause(Lane.of(note.job()), source.getDashboard(), source.getDevice(), note.detail());
        if (waiting.size() < MOST || waiting.containsKey(cause)) {
            String text = Summary.of(note.job());
            // In a crowd, texts are no longer told apart, so that they cannot multiply what waits.
            int room = waiting.size() < MOST / TEXTS ? TEXTS : 0;
            waiting.compute(cause, (same, had) -> {
                Map<String, Note> texts = had == null ? new LinkedHashMap<>() : had;
                texts.merge(texts.size() < room || texts.containsKey(text) ? text : "", note, Declines::sum);
                return texts;
            });
        } else {
            lost.report("too many are waiting for Postgres");
        }
    }

    private static Note sum(Note one, Note other) {
        Note latest = one.at() > other.at() ? one : other;
        return new Note(latest.job(), latest.at(), latest.outcome(), latest.detail(), one.times() + other.times());
    }
}
