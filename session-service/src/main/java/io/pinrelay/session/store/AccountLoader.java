package io.pinrelay.session.store;

import io.pinrelay.core.Hop;
import io.pinrelay.core.lookup.Batcher;
import io.pinrelay.core.placement.NotHome;
import io.pinrelay.core.placement.Placement;
import io.pinrelay.core.placement.Tenure;
import io.pinrelay.core.storage.Database;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.user.Credential;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads accounts from Postgres, many to a query when many are wanted at once. */
public final class AccountLoader {
    private static final String READ = """
            select id, email, app_name, password_hash, disabled, access_changed_at, revision, keys_used,
                   array(select document from session.dashboard where account = a.id order by position) as documents
            from session.account a where id = any($1)
            """;

    /** Decoded only once it has left the batch, so that a damaged account fails alone. */
    private record Fetched(Row account, List<Cell> cells) {
        StoredAccount decode() {
            if (account.getBoolean("disabled")) {
                // With this status a board keeps trying, and so is back when the account is enabled.
                throw new Refusal(Status.SERVER_ERROR, Refusal.Kind.FORBIDDEN, "the account is disabled");
            }
            return new StoredAccount(
                    Credential.of(account),
                    account.getLong("revision"),
                    account.getInteger("keys_used"),
                    Stream.of(account.getArrayOfStrings("documents"))
                            .map(DashboardDocument::read)
                            .toList(),
                    cells);
        }
    }

    private final Context context;
    private final Database database;
    private final Placement placement;
    private final Supplier<Future<Void>> caughtUp;
    private final Batcher<Long, Fetched> batches = new Batcher<>(this::fetch);

    /** The last argument completes once Postgres has the values of all accounts that have left memory. */
    public AccountLoader(Context context, Database database, Placement placement, Supplier<Future<Void>> caughtUp) {
        this.context = context;
        this.database = database;
        this.placement = placement;
        this.caughtUp = caughtUp;
    }

    /** Claims the account first, so that nobody changes what is read. The function runs on the caller's context. */
    public <T> Future<T> load(long account, BiFunction<Tenure, StoredAccount, T> use) {
        return caughtUp.get()
                .compose(flushed -> placement.claim(account))
                .compose(tenure -> Hop.to(context, () -> batches.get(account))
                        .compose(found -> found.isPresent()
                                ? context.owner().executeBlocking(found.get()::decode, false)
                                : unplace(account))
                        .map(stored -> use.apply(tenure, stored)));
    }

    /** A cache still led to a deleted account, which was placed on the way here. */
    private Future<StoredAccount> unplace(long account) {
        return database.transaction(transaction -> placement.forget(transaction, account))
                .compose(forgotten -> Future.failedFuture(new NotHome()));
    }

    private Future<Map<Long, Fetched>> fetch(Set<Long> accounts) {
        Long[] ids = accounts.toArray(Long[]::new);
        return CellTable.read(database, ids)
                .compose(cells -> database.query(READ, Tuple.tuple().addArrayOfLong(ids))
                        .map(rows -> rows.stream()
                                .collect(Collectors.toMap(
                                        row -> row.getLong("id"),
                                        row -> new Fetched(row, cells.getOrDefault(row.getLong("id"), List.of()))))));
    }
}
