package io.pinrelay.core.placement;

import io.vertx.core.Future;
import java.util.List;
import java.util.Optional;

/** Tells a client that logs in where its account lives. Any thread may ask, and futures complete on its context. */
public interface Router {
    /** A node that is alone is every account's home. */
    Router ALONE = new Router() {
        @Override
        public Future<Optional<RemoteNode>> locate(long account, boolean byDevice, boolean fresh) {
            return Future.succeededFuture(Optional.empty());
        }

        @Override
        public Future<List<Long>> ownAmong(List<Long> accounts) {
            return Future.succeededFuture(accounts);
        }

        @Override
        public Future<byte[]> ask(RemoteNode home, byte[] call) {
            return Future.failedFuture("this node is alone");
        }
    };

    /**
     * The account's home, or nothing if that is this node. An account without a live home gets one first, for which the
     * answer may wait some seconds. It fails if there can be none for now, and while this node is fenced.
     *
     * @param byDevice whether a device asks; the first one draws its account to this node's region
     * @param fresh whether to pass by the caches, because their last answer was wrong
     */
    Future<Optional<RemoteNode>> locate(long account, boolean byDevice, boolean fresh);

    /** Those of the accounts whose home is this node, by Postgres. An account without a home gets one first. */
    Future<List<Long>> ownAmong(List<Long> accounts);

    /** Has another node's {@link Tenants} answer a call. Fails within some seconds if there is no answer. */
    Future<byte[]> ask(RemoteNode home, byte[] call);
}
