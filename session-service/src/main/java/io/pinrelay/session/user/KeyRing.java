package io.pinrelay.session.user;

import io.pinrelay.core.Limits;
import io.pinrelay.core.account.ApiKeys;
import io.pinrelay.core.storage.Database;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;

/** The API keys in the table of secrets. */
public record KeyRing(Database database, InstantSource clock) implements ApiKeys {
    /**
     * The account's lock makes keys that are asked for at once count each other. The token's has it looked at again after
     * a wait for the account, since a new password may have ended it.
     */
    private static final String HOLDER = """
            select a.id from session.account a join session.secret s on s.account = a.id
            where hash = $1 and kind = 'LOGIN' for no key update
            """;

    private static final String ADD = """
            insert into session.secret (account, kind, hash, name, created_at, expires_at)
            select $1, 'KEY', $2, $3, $4, %d
            where (select count(*) from session.secret where account = $1 and kind = 'KEY') < %d
            returning id
            """.formatted(Long.MAX_VALUE, Limits.API_KEYS);

    private static final String OF_ACCOUNT = " from session.secret where account = $1 and kind = 'KEY' ";

    @Override
    public Future<NewKey> create(String loginToken, String name) {
        return database.transaction(transaction -> transaction
                .preparedQuery(HOLDER)
                .execute(Tuple.of(Secret.hash(loginToken)))
                .map(rows -> rows.stream()
                        .findFirst()
                        .orElseThrow(() -> new Refusal(Status.NOT_ALLOWED, "only a login token can make an API key")))
                .compose(holder -> add(transaction, holder.getLong("id"), name)));
    }

    @Override
    public Future<List<Key>> list(long account) {
        return database.query("select *" + OF_ACCOUNT + "order by id", Tuple.of(account))
                .map(rows -> rows.stream().map(KeyRing::key).toList());
    }

    @Override
    public Future<Key> revoke(long account, long id) {
        return database.query("delete" + OF_ACCOUNT + "and id = $2 returning *", Tuple.of(account, id))
                .map(rows -> key(rows.stream().findFirst().orElseThrow(() -> Refusal.missing("no such key"))));
    }

    private Future<NewKey> add(SqlClient transaction, long account, String name) {
        String key = Secret.KEY.make();
        return transaction
                .preparedQuery(ADD)
                .execute(Tuple.of(account, Secret.hash(key), name, clock.millis()))
                .map(rows -> rows.stream()
                        .findFirst()
                        .map(row -> new NewKey(row.getLong("id"), name, key))
                        .orElseThrow(() -> Refusal.taken("an account has " + Limits.API_KEYS + " API keys at most")));
    }

    private static Key key(Row row) {
        Long used = row.getLong("used_at");
        return new Key(
                row.getLong("id"),
                row.getString("name"),
                Instant.ofEpochMilli(row.getLong("created_at")),
                used == null ? null : Instant.ofEpochMilli(used));
    }
}
