package io.pinrelay.routing.store;

import io.pinrelay.core.placement.Tenure;
import io.pinrelay.core.storage.Database;
import io.pinrelay.routing.rules.Home;
import io.pinrelay.routing.rules.Lease;
import io.pinrelay.routing.rules.Move;
import io.pinrelay.routing.rules.NodeRecord;
import io.vertx.core.Future;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which node is each account's home. Every statement takes its locks in the order of the accounts. */
public final class PlacementTable {
    private static final String ORPHANED = "(n.state = 'down' or n.term <> p.term) as orphaned";

    private static final String ANCHOR = "(select node from routing.anchor where account = p.account) as anchor";

    private static final String READ = """
            select p.*, %s, %s from routing.placement p join routing.node n on n.id = p.node
            where account = any($1)""".formatted(ANCHOR, ORPHANED);

    private static final String ORPHANS = """
            select p.*, %s, true as orphaned from routing.node n, lateral (
                select * from routing.placement
                where node = n.id and term < n.term + (n.state = 'down')::int
                order by term limit $1) p
            limit $1""".formatted(ANCHOR);

    private static final String TO_SHED = """
            (select account from routing.anchor a join routing.placement p using (account)
             where a.node = any($5) and p.node = $1 and p.term = $2)
            union
            (select account from routing.placement p
             where node = $1 and term = $2 and region = any($4)
               and not exists (select from routing.anchor where account = p.account and node = $3)
             limit $6)
            limit $6""";

    // Without a row yet, the account gets one that is orphaned: no lease has the term 0.
    private static final String ASSIGN = """
            with anchored as (
                insert into routing.anchor select $1, $4 where $4::text is not null
                on conflict (account) do update set node = excluded.node),
            freed as (delete from routing.anchor where account = $1 and $4 is null)
            insert into routing.placement (account, node, term, epoch, region, drawn) values ($1, $2, 0, 0, $3, true)
            on conflict (account) do update set region = excluded.region, drawn = true""";

    private static final String MOVE = """
            insert into routing.placement as p (account, node, term, epoch, region)
            select m.account, n.id, n.term, m.epoch + 1, m.region
            from unnest($1::bigint[], $2::bigint[], $3::text[], $4::uuid[]) m (account, epoch, region, node)
            join routing.node n on n.id = m.node and n.state = 'up' and n.open
            order by m.account
            on conflict (account) do update set node = excluded.node, term = excluded.term, epoch = excluded.epoch
            where p.epoch = excluded.epoch - 1
            returning *, %s, false as orphaned""".formatted(ANCHOR);

    private static final String DRAW = """
            update routing.placement set region = $2, drawn = true
            where account in (
                select account from routing.placement where account = any($1) and not drawn
                order by account for no key update)""";

    // A node that is not clustered is the only one, so whatever it claims is placed on it.
    private static final String CLAIM = """
            insert into routing.placement as p (account, node, term, epoch, region)
            select account, n.id, n.term, 1, n.region
            from unnest($4::bigint[]) wanted (account), routing.node n
            where n.id = $1 and n.incarnation = $2 and n.term = $3 and n.state <> 'down'
              and ($5 or n.id = (select node from routing.placement where account = wanted.account))
            order by account
            on conflict (account) do update set node = excluded.node, term = excluded.term, epoch = p.epoch + 1
            where $5 or (p.node = excluded.node and p.term = excluded.term)
            returning *, %s, false as orphaned""".formatted(ANCHOR);

    // A tenure outlasts a restart of its node, so that what the node had spooled can still be written.
    // "is true" keeps the planner to the primary key: with stale statistics it would read all of the node's rows.
    private static final String LOCK = """
            select account, epoch from routing.placement
            where account = any($2)
              and (node = $1 and term = (select term from routing.node where id = $1)
                   and (account, epoch) in (select * from unnest($2::bigint[], $3::bigint[]))) is true
            order by account
            for share""";

    private static final String FORGET = """
            with freed as (delete from routing.anchor where account = $1)
            delete from routing.placement where account = $1""";

    private final Database database;

    public PlacementTable(Database database) {
        this.database = database;
    }

    /** Leaves out the accounts that were never placed. */
    public Future<List<Home>> read(Collection<Long> accounts) {
        return homes(READ, ids(accounts));
    }

    public Future<List<Home>> orphans(int limit) {
        return homes(ORPHANS, Tuple.of(limit));
    }

    public Future<List<Long>> accounts(Lease lease) {
        return accounts(
                "select account from routing.placement where node = $1 and term = $2",
                Tuple.of(lease.node(), lease.term()));
    }

    /** Some of a node's accounts that are anchored to these others, or belong to these regions and are not anchored to it. */
    public Future<List<Long>> accounts(NodeRecord node, Set<String> regions, Set<String> others, int limit) {
        return accounts(
                TO_SHED,
                Tuple.of(
                        node.id(),
                        node.lease().term(),
                        node.identity().name(),
                        regions.toArray(String[]::new),
                        others.toArray(String[]::new),
                        limit));
    }

    /** Says for good where an account belongs, which does not move it yet. The asking node may be any. */
    public Future<Void> assign(long account, String region, @Nullable String anchor, UUID asking) {
        return database.query(
                        ASSIGN,
                        Tuple.tuple()
                                .addLong(account)
                                .addUUID(asking)
                                .addString(region)
                                .addString(anchor))
                .mapEmpty();
    }

    /** Gives the new homes of the accounts that did move. */
    public Future<List<Home>> move(List<Move> moves) {
        if (moves.isEmpty()) {
            return Future.succeededFuture(List.of());
        }
        return homes(
                MOVE,
                Tuple.of(
                        moves.stream().map(move -> move.from().account()).toArray(Long[]::new),
                        moves.stream().map(move -> move.from().epoch()).toArray(Long[]::new),
                        moves.stream().map(move -> move.from().region()).toArray(String[]::new),
                        moves.stream().map(Move::to).toArray(UUID[]::new)));
    }

    /** Settles the region of those of the accounts that no device has drawn yet. */
    public Future<Void> draw(Collection<Long> accounts, String region) {
        return database.query(DRAW, ids(accounts).addString(region)).mapEmpty();
    }

    /** Starts a new epoch for those of the accounts that are under this lease, if that still stands. */
    public Future<List<Home>> claim(Lease lease, Collection<Long> accounts, boolean alone) {
        return homes(
                CLAIM,
                NodeTable.arguments(lease)
                        .addArrayOfLong(accounts.toArray(Long[]::new))
                        .addBoolean(alone));
    }

    public static Future<Set<Tenure>> lock(SqlClient transaction, UUID node, Collection<Tenure> tenures) {
        Long[] accounts = tenures.stream().map(Tenure::account).toArray(Long[]::new);
        Long[] epochs = tenures.stream().map(Tenure::epoch).toArray(Long[]::new);
        return transaction
                .preparedQuery(LOCK)
                .execute(Tuple.of(node, accounts, epochs))
                .map(rows -> rows.stream()
                        .map(row -> new Tenure(row.getLong(0), row.getLong(1)))
                        .collect(Collectors.toSet()));
    }

    public static Future<Void> forget(SqlClient transaction, long account) {
        return transaction.preparedQuery(FORGET).execute(Tuple.of(account)).mapEmpty();
    }

    private Future<List<Long>> accounts(String sql, Tuple arguments) {
        return database.query(sql, arguments)
                .map(rows -> rows.stream().map(row -> row.getLong(0)).toList());
    }

    private Future<List<Home>> homes(String sql, Tuple arguments) {
        return database.query(sql, arguments)
                .map(rows -> rows.stream()
                        .map(row -> new Home(
                                row.getLong("account"),
                                row.getUUID("node"),
                                row.getLong("term"),
                                row.getLong("epoch"),
                                row.getString("region"),
                                row.getBoolean("drawn"),
                                row.getString("anchor"),
                                row.getBoolean("orphaned")))
                        .toList());
    }

    private static Tuple ids(Collection<Long> accounts) {
        return Tuple.tuple().addArrayOfLong(accounts.toArray(Long[]::new));
    }
}
