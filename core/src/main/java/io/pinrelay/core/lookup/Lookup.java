package io.pinrelay.core.lookup;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.pinrelay.core.Hop;
import io.pinrelay.core.metrics.Measured;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Finds a value in this node's cache, else in the shared one, else in Postgres. Concurrent misses for one key make one
 * query. What a cache says is a hint: a caller that finds it wrong asks again, {@link #fresh}. Any thread may call it.
 */
public final class Lookup implements Measured {
    private static final int MAX_HINTS = 200_000;
    private static final Duration UNKNOWN_FOR = Duration.ofSeconds(2);

    private final Context context;
    private final String name;
    private final String prefix;
    private final SharedCache shared;
    private final Batcher<String, String> fromShared;
    private final Batcher<String, String> fromPostgres;
    private final Map<String, Future<Optional<String>>> underWay = new HashMap<>();
    private final Cache<String, String> hints =
            Caffeine.newBuilder().maximumSize(MAX_HINTS).executor(Runnable::run).build();
    private final Cache<String, Boolean> unknown = Caffeine.newBuilder()
            .maximumSize(MAX_HINTS)
            .expireAfterWrite(UNKNOWN_FOR)
            .executor(Runnable::run)
            .build();

    private final LongAdder localAnswers = new LongAdder();
    private final LongAdder sharedAnswers = new LongAdder();
    private final LongAdder postgresAnswers = new LongAdder();

    /**
     * Postgres is asked on the given context, and leaves out the keys that it does not have.
     *
     * @param name what sets these keys apart from others in the shared cache
     */
    public Lookup(
            Context context,
            String name,
            SharedCache shared,
            Function<Set<String>, Future<Map<String, String>>> postgres) {
        this.context = context;
        this.name = name;
        this.prefix = name + ":";
        this.shared = shared;
        fromShared = new Batcher<>(shared::get);
        fromPostgres = new Batcher<>(keys -> postgres.apply(keys).map(found -> learn(keys, found)));
    }

    public Future<Optional<String>> find(String key) {
        String hint = hints.getIfPresent(key);
        if (hint != null || unknown.getIfPresent(key) != null) {
            countLocalAnswer();
            return Future.succeededFuture(Optional.ofNullable(hint));
        }
        return Hop.to(context, () -> search(key));
    }

    /** Asks Postgres, and corrects the caches. */
    public Future<Optional<String>> fresh(String key) {
        return Hop.to(context, () -> askPostgres(key));
    }

    /** For a caller that knew the answer itself. */
    public void countLocalAnswer() {
        localAnswers.increment();
    }

    /** Takes news of a change into this node's cache. */
    public void hint(String key, String value) {
        hints.put(key, value);
    }

    /** Takes changes that this node has made into both caches. */
    public void publish(Map<String, String> changes) {
        hints.putAll(changes);
        shared.put(changes.entrySet().stream()
                .collect(Collectors.toMap(change -> prefix + change.getKey(), Map.Entry::getValue)));
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        Map.of("local", localAnswers, "redis", sharedAnswers, "postgres", postgresAnswers)
                .forEach((source, count) -> FunctionCounter.builder("pinrelay.lookups", count, LongAdder::sum)
                        .description("Look-ups, by where their answer came from")
                        .tags("of", name, "source", source)
                        .register(registry));
    }

    private Future<Optional<String>> askPostgres(String key) {
        postgresAnswers.increment();
        return fromPostgres.get(key);
    }

    private Future<Optional<String>> search(String key) {
        Future<Optional<String>> search = underWay.get(key);
        if (search == null) {
            search = fromShared.get(prefix + key).compose(hint -> {
                if (hint.isEmpty()) {
                    return askPostgres(key);
                }
                sharedAnswers.increment();
                hints.asMap().putIfAbsent(key, hint.get());
                return Future.succeededFuture(hint);
            });
            underWay.put(key, search);
            search.onComplete(done -> underWay.remove(key));
        }
        return search;
    }

    private Map<String, String> learn(Set<String> asked, Map<String, String> found) {
        for (String key : asked) {
            if (!found.containsKey(key)) {
                hints.invalidate(key);
                unknown.put(key, true);
            }
        }
        publish(found);
        return found;
    }
}
