package io.pinrelay.session.calls;

import static java.util.Objects.requireNonNull;

import io.pinrelay.core.Hop;
import io.pinrelay.core.account.Accounts;
import io.pinrelay.core.account.Call;
import io.pinrelay.core.placement.Router;
import io.pinrelay.session.Shard;
import io.pinrelay.session.Shards;
import io.pinrelay.session.live.LiveAccount;
import io.pinrelay.session.login.Moves;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.LongFunction;

/** Takes each {@link Call} to its account's loop, here or at another node, and there to its handler. */
public final class Calls implements Accounts {
    /** Runs on the account's loop. */
    public interface Handler<C, A> {
        Future<A> serve(LiveAccount account, C call);
    }

    private final Vertx vertx;
    private final Router router;
    private final Shards shards;
    private final CallCodec codec = new CallCodec();
    private final Map<Class<?>, BiFunction<Long, Call<?>, Future<?>>> handlers = new HashMap<>();

    public Calls(Vertx vertx, Router router, Shards shards) {
        this.vertx = vertx;
        this.router = router;
        this.shards = shards;
    }

    /** Only before the first call. */
    public <A, C extends Call<A>> void on(Class<C> kind, Handler<C, A> handler) {
        add(kind, (account, call) -> {
            Shard shard = shards.of(account);
            return shard.home().account(account).compose(live -> {
                live.used(shard.loop().now());
                return handler.serve(live, kind.cast(call));
            });
        });
    }

    /** For a call that says nothing but its name, and is served whether or not its account can be loaded. */
    public <A> void onUnloaded(Class<? extends Call<A>> kind, LongFunction<Future<A>> handler) {
        add(kind, (account, call) -> handler.apply(account));
    }

    @Override
    public <A> Future<A> call(long account, Call<A> call) {
        return Moves.outlast(vertx, fresh -> Hop.to(loopOf(account), () -> route(account, call, fresh)));
    }

    /** Serves another node's call. It is never passed on: a node that was wrong has to look again. */
    public Future<byte[]> answer(byte[] message) {
        return Future.succeededFuture(message)
                .map(codec::requestIn)
                .compose(request -> Hop.to(loopOf(request.account()), () -> serve(request.account(), request.call()))
                        .map(codec::reply))
                .otherwise(codec::failure);
    }

    private void add(Class<? extends Call<?>> kind, BiFunction<Long, Call<?>, Future<?>> handler) {
        codec.allow(kind);
        handlers.put(kind, handler);
    }

    /** An account in memory is at its home, as its connections take for granted too, so the router is not asked. */
    private <A> Future<A> route(long account, Call<A> call, boolean fresh) {
        if (shards.of(account).home().find(account) != null) {
            return serve(account, call);
        }
        return router.locate(account, false, fresh)
                .compose(home -> home.isEmpty()
                        ? serve(account, call)
                        : router.ask(home.get(), codec.request(account, call))
                                .map(reply -> codec.answerIn(reply, call)));
    }

    private Context loopOf(long account) {
        return shards.of(account).loop().context();
    }

    @SuppressWarnings("unchecked") // The signature of "on" has matched the handler's answer with the call's.
    private <A> Future<A> serve(long account, Call<A> call) {
        var handler = requireNonNull(handlers.get(call.getClass()), "no handler");
        return (Future<A>) handler.apply(account, call);
    }
}
