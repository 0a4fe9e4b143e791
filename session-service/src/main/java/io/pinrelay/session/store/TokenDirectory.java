package io.pinrelay.session.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinrelay.core.Hop;
import io.pinrelay.core.storage.Database;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.bouncycastle.jcajce.provider.digest.SHA256;

/**
 * Finds the account of a device's token. Accounts in memory answer without Postgres. For the rest, one query at a time
 * asks for all that are waiting, so neither a fleet that reconnects nor a flood of wrong tokens fills the pool.
 */
public final class TokenDirectory {
    private static final String FIND = """
            select wanted, account, exists (select from session.target where token_hash is not null) as has_devices
            from unnest($1::text[]) as wanted left join session.target on token_hash = wanted
            """;

    private final Context context;
    private final Database database;
    private final Map<String, Long> inMemory = new ConcurrentHashMap<>();
    private Map<String, Promise<Long>> waiting = new HashMap<>();
    private Map<String, Promise<Long>> asked = Map.of();

    public TokenDirectory(Context context, Database database) {
        this.context = context;
        this.database = database;
    }

    static String hash(String token) {
        return HexFormat.of().formatHex(new SHA256.Digest().digest(token.getBytes(UTF_8)));
    }

    public void add(String token, long account) {
        inMemory.put(token, account);
    }

    public void remove(String token) {
        inMemory.remove(token);
    }

    /** Fails with a {@link Refusal} only if the token is surely unknown. */
    public Future<Long> accountOf(String token) {
        Long account = inMemory.get(token);
        return account != null ? Future.succeededFuture(account) : Hop.to(context, () -> ask(hash(token)));
    }

    private Future<Long> ask(String hash) {
        Promise<Long> answer = asked.get(hash);
        if (answer == null) {
            answer = waiting.computeIfAbsent(hash, unused -> Promise.promise());
            askForWaiting();
        }
        return answer.future();
    }

    private void askForWaiting() {
        if (waiting.isEmpty() || !asked.isEmpty()) {
            return;
        }
        Map<String, Promise<Long>> batch = waiting;
        asked = batch;
        waiting = new HashMap<>();
        database.query(FIND, Tuple.tuple().addArrayOfString(batch.keySet().toArray(String[]::new)))
                .andThen(unused -> asked = Map.of())
                .onSuccess(rows -> answer(batch, rows))
                .onFailure(cause -> batch.values().forEach(answer -> answer.fail(cause)))
                .onComplete(unused -> askForWaiting());
    }

    private static void answer(Map<String, Promise<Long>> batch, RowSet<Row> rows) {
        for (Row row : rows) {
            Promise<Long> answer = batch.getOrDefault(row.getString("wanted"), Promise.promise());
            if (row.getLong("account") != null) {
                answer.complete(row.getLong("account"));
            } else if (row.getBoolean("has_devices")) {
                answer.fail(new Refusal(Status.INVALID_TOKEN, "no such token"));
            } else {
                // More likely a new server whose data has yet to arrive than a wrong token.
                answer.fail(new Refusal(Status.SERVER_ERROR, "the store holds no device"));
            }
        }
    }
}
