package io.pinrelay.session;

import io.pinrelay.core.Hop;
import io.pinrelay.session.link.Loop;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** The node's shards, and the ways to reach them from any thread. */
public record Shards(List<Shard> all) {
    /** Other nodes work this out too, to open a tunnel to the right loop. */
    public static int indexOf(long account, int loops) {
        return (int) (account % loops);
    }

    public Shard of(long account) {
        return all.get(indexOf(account, all.size()));
    }

    public Shard of(Loop loop) {
        return all.stream()
                .filter(shard -> shard.loop().equals(loop))
                .findFirst()
                .orElseThrow();
    }

    /** Runs the work on each shard's own loop. */
    <T> Future<List<T>> ask(Function<Shard, Future<T>> work) {
        return Future.join(all.stream()
                        .map(shard -> Hop.to(shard.loop().context(), () -> work.apply(shard)))
                        .toList())
                .map(answers -> answers.list());
    }

    <T> Future<List<T>> gather(Function<Shard, List<T>> question) {
        return ask(shard -> Future.succeededFuture(question.apply(shard)))
                .map(answers -> answers.stream().flatMap(List::stream).toList());
    }

    Future<Void> tell(Consumer<Shard> action) {
        return ask(shard -> {
                    action.accept(shard);
                    return Future.succeededFuture();
                })
                .mapEmpty();
    }
}
