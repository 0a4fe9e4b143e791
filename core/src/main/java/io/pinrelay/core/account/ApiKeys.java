package io.pinrelay.core.account;

import io.vertx.core.Future;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Bearer tokens for scripts, which last until they are revoked. */
public interface ApiKeys {
    /** Its last use is known to the minute. */
    record Key(
            long id, String name, Instant created, @Nullable Instant used) {}

    /** The only time that the key itself is known. */
    record NewKey(long id, String name, String key) {}

    /** It takes a login token: a key that could make keys would outlive being revoked. */
    Future<NewKey> create(String loginToken, String name);

    Future<List<Key>> list(long account);

    Future<Key> revoke(long account, long id);
}
