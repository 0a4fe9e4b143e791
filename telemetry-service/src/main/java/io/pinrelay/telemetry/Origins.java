package io.pinrelay.telemetry;

import static io.vertx.core.Future.succeededFuture;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import io.pinrelay.core.storage.Database;
import io.pinrelay.telemetry.BatchQueue.Label;
import io.pinrelay.telemetry.store.RollupStore;
import io.pinrelay.telemetry.store.Transactions;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * The ledger by which each reading is stored once, whichever way it comes. A share of a batch is in the rollups if
 * its origin's watermark has reached the batch and left no gap there, or else if it has a receipt. The migrations
 * {@code V3__receipts.sql} and {@code V5__gaps.sql} have the rules. Any thread may use it.
 */
public final class Origins {
    private static final String RAISE = "SELECT telemetry.raise_watermark($1, $2, $3, $4)";
    private static final String RECEIVE = "SELECT * FROM telemetry.receive($1, $2, $3)";

    private static final String ENTER =
            "INSERT INTO telemetry.origins (origin, spool, sequence) VALUES ($1, $2, 0) ON CONFLICT DO NOTHING";

    private static final String ARRIVED = """
            SELECT EXISTS (SELECT FROM telemetry.origins WHERE origin = $1 AND sequence >= batch.sequence)
                OR shares = (SELECT count(*) FROM telemetry.receipts WHERE origin = $1 AND sequence = batch.sequence)
            FROM unnest($2::bigint[], $3::integer[]) AS batch (sequence, shares)
            ORDER BY sequence""";

    private static final String WATERMARKS = "SELECT origin, sequence FROM telemetry.origins WHERE origin = ANY ($1)";

    private static final String RECEIPTS = """
            SELECT * FROM telemetry.receipts
            WHERE (origin, sequence, account) IN (SELECT * FROM unnest($1::uuid[], $2::bigint[], $3::bigint[]))""";

    private final Database database;

    public Origins(Database database) {
        this.database = database;
    }

    /** Adds those of these shares to the rollups that are new, with the caller's transaction. */
    public Future<Void> add(SqlClient transaction, List<Shares.Decoded> shares) {
        return ids(transaction, RECEIVE, shares.stream().map(Shares.Decoded::id).toList())
                .compose(fresh -> addAny(
                        transaction,
                        shares.stream()
                                // Removing lets only the first of several copies through.
                                .filter(share -> fresh.remove(share.id()))
                                .flatMap(share -> share.tallies().stream())
                                .toList()));
    }

    /** Adds what the rollups lack of a batch. Its origin's earlier batches must be in them, or dropped. */
    Future<Void> apply(UUID spool, UUID origin, long sequence, List<Tally> rows) {
        return Transactions.holdingLocks(
                database,
                transaction -> transaction
                        .preparedQuery(RAISE)
                        .execute(Tuple.of(origin, spool, sequence, sequence))
                        .compose(raised -> {
                            Long[] accounts = raised.iterator().next().getArrayOfLongs(0);
                            if (accounts == null) {
                                return succeededFuture();
                            }
                            Set<Long> added = Set.of(accounts);
                            return addAny(
                                    transaction,
                                    rows.stream()
                                            .filter(row -> !added.contains(row.account))
                                            .toList());
                        }));
    }

    /** Has processors take this origin's shares. */
    Future<Void> enter(UUID spool, UUID origin) {
        return database.query(ENTER, Tuple.of(origin, spool)).mapEmpty();
    }

    /**
     * Raises the watermark over the batches that have arrived whole, up to the first that has not, and returns them.
     *
     * @param oldest the oldest batches that are not known to be stored, all of one origin
     */
    Future<List<Label>> settle(UUID spool, List<Label> oldest) {
        UUID origin = oldest.get(0).origin();
        Tuple batches = Tuple.of(origin)
                .addArrayOfLong(oldest.stream().map(Label::sequence).toArray(Long[]::new))
                .addArrayOfInteger(oldest.stream().map(Label::shares).toArray(Integer[]::new));
        return database.query(ARRIVED, batches).compose(rows -> {
            int arrived =
                    (int) rows.stream().takeWhile(row -> row.getBoolean(0)).count();
            return arrived == 0
                    ? succeededFuture(List.of())
                    : database.query(
                                    RAISE,
                                    Tuple.of(
                                            origin,
                                            spool,
                                            oldest.get(0).sequence(),
                                            oldest.get(arrived - 1).sequence()))
                            .map(oldest.subList(0, arrived));
        });
    }

    /** Forgets a spool's earlier runs, of which it has no batch. Copies that are still on the topic then count for nothing. */
    Future<Void> forgetAllBut(Journal.Origins origins) {
        Tuple arguments =
                Tuple.of(origins.spool()).addArrayOfUUID(origins.live().toArray(UUID[]::new));
        return database.query("SELECT telemetry.forget_origins($1, $2)", arguments)
                .mapEmpty();
    }

    /** Which shares of these origins a snapshot sees as settled. */
    static Future<Predicate<Shares.Id>> settledIn(SqlClient snapshot, Set<UUID> origins) {
        return snapshot.preparedQuery(WATERMARKS)
                .execute(Tuple.tuple().addArrayOfUUID(origins.toArray(UUID[]::new)))
                .map(rows -> {
                    Map<UUID, Long> watermarks =
                            rows.stream().collect(toMap(row -> row.getUUID(0), row -> row.getLong(1)));
                    return share -> share.sequence() <= watermarks.getOrDefault(share.origin(), 0L);
                });
    }

    /** Those of the shares for which a snapshot sees a receipt. */
    static Future<Set<Shares.Id>> receiptsIn(SqlClient snapshot, Collection<Shares.Id> shares) {
        return shares.isEmpty() ? succeededFuture(Set.of()) : ids(snapshot, RECEIPTS, shares);
    }

    private static Future<Void> addAny(SqlClient transaction, List<Tally> tallies) {
        return tallies.isEmpty() ? succeededFuture() : RollupStore.add(transaction, tallies);
    }

    private static Future<Set<Shares.Id>> ids(SqlClient client, String sql, Collection<Shares.Id> shares) {
        Tuple columns = Tuple.tuple()
                .addArrayOfUUID(shares.stream().map(Shares.Id::origin).toArray(UUID[]::new))
                .addArrayOfLong(shares.stream().map(Shares.Id::sequence).toArray(Long[]::new))
                .addArrayOfLong(shares.stream().map(Shares.Id::account).toArray(Long[]::new));
        return client.preparedQuery(sql)
                .execute(columns)
                .map(rows -> rows.stream().map(Origins::id).collect(toCollection(HashSet::new)));
    }

    private static Shares.Id id(Row row) {
        return new Shares.Id(row.getUUID(0), row.getLong(1), row.getLong(2));
    }
}
