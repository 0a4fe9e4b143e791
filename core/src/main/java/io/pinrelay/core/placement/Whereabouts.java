package io.pinrelay.core.placement;

import io.vertx.core.Future;
import java.util.Collection;
import java.util.Map;

/** Where accounts live, by Postgres. */
public interface Whereabouts {
    /** The name of each account's home. An account that has none at the moment is left out. */
    Future<Map<Long, String>> nodesOf(Collection<Long> accounts);
}
