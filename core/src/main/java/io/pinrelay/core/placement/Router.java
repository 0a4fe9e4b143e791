package io.pinrelay.core.placement;

import io.vertx.core.Future;
import java.util.Optional;

/** Tells a client that logs in where its account lives. Any thread may ask, and futures complete on its context. */
public interface Router {
    /**
     * The account's home, or nothing if that is this node. An account without a live home gets one first, for which the
     * answer may wait some seconds. It fails if there can be none for now, and while this node is fenced.
     *
     * @param byDevice whether a device asks; the first one draws its account to this node's region
     * @param fresh whether to pass by the caches, because their last answer was wrong
     */
    Future<Optional<RemoteNode>> locate(long account, boolean byDevice, boolean fresh);
}
