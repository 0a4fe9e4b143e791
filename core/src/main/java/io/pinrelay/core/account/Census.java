package io.pinrelay.core.account;

import io.vertx.core.Future;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists the clients whose accounts live on one node. Any thread may call it. */
public interface Census {
    /** Some connections, and where the following page starts: null after the last. */
    record Page(List<LiveConnection> connections, @Nullable Long next) {}

    /**
     * The connections of whole accounts, until there are enough.
     *
     * @param after the last page's {@code next}, or 0
     */
    Future<Page> of(String node, long after, int enough);
}
