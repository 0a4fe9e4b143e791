package io.pinrelay.core.lookup;

import io.vertx.core.Future;
import java.util.Collection;
import java.util.Map;

/** Hints that all nodes share. It may lose them, or keep them too long. Any thread may call it. */
public interface SharedCache {
    SharedCache NONE = new SharedCache() {
        @Override
        public Future<Map<String, String>> get(Collection<String> keys) {
            return Future.succeededFuture(Map.of());
        }

        @Override
        public void put(Map<String, String> entries) {}
    };

    /** Those of the keys that it has. Never fails and is never slow: a cache that is away has nothing. */
    Future<Map<String, String>> get(Collection<String> keys);

    void put(Map<String, String> entries);
}
