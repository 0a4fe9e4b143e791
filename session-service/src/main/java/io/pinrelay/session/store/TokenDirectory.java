package io.pinrelay.session.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.pinrelay.core.lookup.Lookup;
import io.pinrelay.core.lookup.SharedCache;
import io.pinrelay.core.metrics.Measured;
import io.pinrelay.core.storage.Database;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Sha256;
import io.pinrelay.protocol.Status;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Finds the account of a device's token. Accounts in memory answer by themselves; only hashes leave this node. */
public final class TokenDirectory {
    private static final Pattern ACCOUNT_ID = Pattern.compile("[1-9]\\d{0,8}");
    private static final String FIND = """
            select wanted, account, exists (select from session.target where token_hash is not null)
                                    and not exists (select from session.unfinished_import) as complete
            from unnest($1::text[]) as wanted left join session.target on token_hash = wanted
            """;

    private final Database database;
    private final Lookup lookup;
    private final Map<String, Long> inMemory = new ConcurrentHashMap<>();

    /** The hashes that were missing when last looked up, from a store that was complete at that moment. */
    private final Cache<String, Boolean> surelyUnknown = Caffeine.newBuilder()
            .maximumSize(200_000)
            .expireAfterWrite(Duration.ofMinutes(1))
            .executor(Runnable::run)
            .build();

    public TokenDirectory(Context context, Database database, SharedCache cache) {
        this.database = database;
        lookup = new Lookup(context, "token", cache, this::read);
    }

    public static String hash(String token) {
        return HexFormat.of().formatHex(Sha256.of(token.getBytes(UTF_8)));
    }

    public Measured lookups() {
        return lookup;
    }

    public void add(String token, long account) {
        inMemory.put(token, account);
    }

    public void remove(String token) {
        inMemory.remove(token);
    }

    /**
     * The answer is a hint, which the account confirms. It is a {@link Refusal} only if Postgres has said so.
     *
     * @param fresh whether to pass by the caches, because their last answer was wrong
     */
    public Future<Long> accountOf(String token, boolean fresh) {
        Long account = inMemory.get(token);
        if (account == null) {
            return accountOfHash(hash(token), fresh);
        }
        lookup.countLocalAnswer();
        return Future.succeededFuture(account);
    }

    /** As {@link #accountOf}, for a caller that has only the token's {@link #hash}. */
    public Future<Long> accountOfHash(String hash, boolean fresh) {
        Future<Optional<String>> found = fresh
                ? lookup.fresh(hash)
                : lookup.find(hash)
                        .compose(hint -> isGarbage(hint) ? lookup.fresh(hash) : Future.succeededFuture(hint));
        return found.map(id -> Long.valueOf(id.orElseThrow(() -> unknown(hash))));
    }

    private static boolean isGarbage(Optional<String> hint) {
        return hint.isPresent() && !ACCOUNT_ID.matcher(hint.get()).matches();
    }

    /** Many boards give up for good when their token is called invalid. It may only have yet to be imported. */
    private Refusal unknown(String hash) {
        return surelyUnknown.getIfPresent(hash) != null
                ? new Refusal(Status.INVALID_TOKEN, "no such token")
                : new Refusal(Status.SERVER_ERROR, "the store holds no device, or an import is unfinished");
    }

    private Future<Map<String, String>> read(Set<String> hashes) {
        return database.query(FIND, Tuple.tuple().addArrayOfString(hashes.toArray(String[]::new)))
                .map(rows -> {
                    Map<String, String> accounts = new HashMap<>();
                    for (Row row : rows) {
                        String hash = row.getString("wanted");
                        Long account = row.getLong("account");
                        if (account != null) {
                            accounts.put(hash, account.toString());
                        }
                        if (account == null && row.getBoolean("complete")) {
                            surelyUnknown.put(hash, true);
                        } else {
                            surelyUnknown.invalidate(hash);
                        }
                    }
                    return accounts;
                });
    }
}
