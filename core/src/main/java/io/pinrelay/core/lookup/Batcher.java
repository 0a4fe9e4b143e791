package io.pinrelay.core.lookup;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Asks a source one question at a time, for all the keys that came up during the last. A lone key waits for nothing,
 * and a crowd costs a few round trips. Each answer was read after its key was asked for. One context owns it.
 */
public final class Batcher<K, V> {
    /** Keeps each question well within the database's time-out. */
    private static final int MAX_KEYS = 500;

    private final Function<Set<K>, Future<Map<K, V>>> source;
    private final Map<K, Promise<Optional<V>>> waiting = new LinkedHashMap<>();
    private boolean asking;

    /** The source leaves out the keys that it does not have. */
    public Batcher(Function<Set<K>, Future<Map<K, V>>> source) {
        this.source = source;
    }

    public Future<Optional<V>> get(K key) {
        Promise<Optional<V>> answer = waiting.computeIfAbsent(key, _ -> Promise.promise());
        askForWaiting();
        return answer.future();
    }

    private void askForWaiting() {
        if (asking || waiting.isEmpty()) {
            return;
        }
        Map<K, Promise<Optional<V>>> batch = waiting.entrySet().stream()
                .limit(MAX_KEYS)
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        batch.keySet().forEach(waiting::remove);
        asking = true;
        Future.succeededFuture()
                .compose(nothing -> source.apply(batch.keySet()))
                .onComplete(found -> {
                    batch.forEach(
                            (key, answer) -> answer.handle(found.map(values -> Optional.ofNullable(values.get(key)))));
                    asking = false;
                    askForWaiting();
                });
    }
}
