package io.pinrelay.session;

import io.pinrelay.core.Hop;
import io.pinrelay.core.placement.Fence;
import io.pinrelay.core.placement.RemoteNode;
import io.pinrelay.core.placement.Tenants;
import io.pinrelay.session.calls.Calls;
import io.pinrelay.session.store.Journal;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Lets accounts leave this node, in good order or all at once. */
final class Tenancy implements Tenants {
    /** A client that never stops asking, or a dead tunnel, must not hold up a hand-over. */
    private static final int QUIESCE_MILLIS = 2_000;

    private final Context context;
    private final Shards shards;
    private final Housekeeping housekeeping;
    private final Journal journal;
    private final Calls calls;

    /** How often accounts have left memory with values that Postgres may still lack. */
    private final AtomicInteger unflushedDepartures = new AtomicInteger();

    Tenancy(Context context, Shards shards, Housekeeping housekeeping, Journal journal, Calls calls) {
        this.context = context;
        this.shards = shards;
        this.housekeeping = housekeeping;
        this.journal = journal;
        this.calls = calls;
    }

    @Override
    public Future<List<Long>> accounts() {
        return shards.gather(shard -> shard.home().accountIds());
    }

    @Override
    public Future<Integer> connections() {
        return shards.gather(shard ->
                        List.of(shard.home().connections(), shard.tunnels().count()))
                .map(counts -> counts.stream().mapToInt(Integer::intValue).sum());
    }

    @Override
    public Future<Void> handOver(List<Long> accounts, Supplier<Future<Map<Long, RemoteNode>>> move) {
        return Hop.to(context, () -> suspend(accounts))
                .timeout(QUIESCE_MILLIS, TimeUnit.MILLISECONDS)
                .recover(late -> shards.tell(shard -> own(shard, accounts).forEach(shard.home()::ignoreClients)))
                .transform(quiet -> flush())
                .compose(flushed -> move.get())
                .compose(homes -> release(accounts, homes), cause -> {
                    unflushedDepartures.incrementAndGet();
                    return release(accounts, Map.of()).compose(released -> Future.failedFuture(cause));
                });
    }

    @Override
    public Future<byte[]> answer(byte[] call) {
        return calls.answer(call);
    }

    @Override
    public Future<Void> storeFor(Fence fence, byte[] cells) {
        return Hop.to(context, () -> journal.storeFor(fence, cells));
    }

    @Override
    public Future<Void> closeTunnels() {
        return shards.ask(shard -> shard.tunnels().finishAll()).mapEmpty();
    }

    @Override
    public Future<Void> forgetAll() {
        return shards.tell(shard -> {
            unflushedDepartures.incrementAndGet();
            shard.loop().closeAll();
            shard.home().evictAll();
        });
    }

    /** An account that comes back must not load values that are older than those it left with. */
    Future<Void> caughtUp() {
        int owed = unflushedDepartures.get();
        return owed == 0
                ? Future.succeededFuture()
                : flush().onSuccess(flushed -> unflushedDepartures.compareAndSet(owed, 0));
    }

    private Future<Void> suspend(List<Long> accounts) {
        return shards.ask(shard -> Future.join(
                        own(shard, accounts).stream().map(shard.home()::suspend).toList()))
                .mapEmpty();
    }

    private Future<Void> flush() {
        return Hop.to(context, housekeeping::flush);
    }

    private Future<Void> release(List<Long> accounts, Map<Long, RemoteNode> homes) {
        return shards.tell(shard ->
                own(shard, accounts).forEach(id -> shard.home().release(id, homes.get(id))));
    }

    private List<Long> own(Shard shard, List<Long> accounts) {
        return accounts.stream().filter(id -> shards.of(id).equals(shard)).toList();
    }
}
