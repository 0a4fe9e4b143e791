package io.pinrelay.session.store;

import static java.util.Objects.requireNonNull;

import io.pinrelay.core.model.Target;
import io.pinrelay.core.placement.Eviction;
import io.pinrelay.core.placement.Tenure;
import io.pinrelay.core.storage.Database;
import io.pinrelay.session.user.UserName;
import io.vertx.core.Future;
import io.vertx.pgclient.PgException;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Stores what an import brings, many accounts to a statement, and behind the fence. One import runs at a time. */
public final class ImportStore implements Destination {
    private static final String STANDINGS = """
            select i.ledger, i.password_saved_at, a.id, a.revision, a.keys_used,
                case when sha256(convert_to(a.password_hash, 'UTF8')) = i.password_mark then a.password_hash end as imported_hash,
                case when i.ledger is null and not (a.vouched or a.admin) then a.password_hash end as strangers_hash,
                array(select document from session.dashboard where account = a.id order by position) as documents,
                case when $4 and a.id is null and i.ledger is null then nextval(pg_get_serial_sequence('session.account', 'id'))
                     else 0 end as next_id
            from unnest($1::text[], $2::text[], $3::text[]) with ordinality as asked (email, app_name, name_hash, place)
            left join session.imported i using (name_hash)
            left join session.account a on a.id = case when i.ledger is not null then i.account else (
                select id from session.account where email = asked.email and app_name = asked.app_name) end
            order by place""";

    private static final String KEYS = """
            select place, key from unnest($1::text[]) with ordinality as asked (token_hash, place)
            join session.target using (token_hash)""";

    private static final String ADD_ACCOUNTS = """
            insert into session.account (id, email, app_name, password_hash, admin, keys_used, revision)
            overriding system value
            select *, 1 from unnest($1::bigint[], $2::text[], $3::text[], $4::text[], $5::boolean[], $6::int[])""";

    private static final String ADVANCE = """
            update session.account a set revision = a.revision + 1, keys_used = seen.keys_used
            from unnest($1::bigint[], $2::bigint[], $3::int[]) as seen (id, revision, keys_used)
            where a.id = seen.id and a.revision = seen.revision
              and a.id = any(array(select id from session.account where id = any($1) order by id for no key update))""";

    private static final String WRITE_DASHBOARDS = """
            insert into session.dashboard (account, id, document, unattended)
            select * from unnest($1::bigint[], $2::int[], $3::text[], $4::boolean[])
            on conflict (account, id) do update set document = excluded.document, unattended = excluded.unattended""";

    private static final String WRITE_TARGETS = """
            insert into session.target (account, dashboard, key, id, token_hash)
            select * from unnest($1::bigint[], $2::int[], $3::bigint[], $4::int[], $5::text[])
            on conflict (key) do update set token_hash = excluded.token_hash""";

    private static final String WRITE_LEDGERS = """
            insert into session.imported as known (name_hash, account, ledger, password_mark, ended_epoch, ended_at)
            select name_hash, account, ledger, sha256(convert_to(password_hash, 'UTF8')), epoch,
                case when epoch is not null then clock_timestamp() end
            from unnest($1::text[], $2::bigint[], $3::text[], $4::text[]) as given (name_hash, account, ledger, password_hash)
            left join unnest($5::bigint[], $6::bigint[]) as ended (account, epoch) using (account)
            on conflict (name_hash) do update set ledger = excluded.ledger,
                ended_epoch = coalesce(excluded.ended_epoch, known.ended_epoch),
                ended_at = coalesce(excluded.ended_at, known.ended_at)""";

    /** Bad data, a broken constraint, a deadlock, a limit. Any other error is no account's fault. */
    private static final String REJECTIONS = "(22|23|40|54)...";

    private record Owned(long account, Edit edit) {}

    private record Placed(long account, int dashboard, Target target) {}

    private final Database database;
    private final Eviction eviction;
    private final boolean writes;

    /** @param writes false for a dry run, which only reads */
    public ImportStore(Database database, Eviction eviction, boolean writes) {
        this.database = database;
        this.eviction = eviction;
        this.writes = writes;
    }

    @Override
    public Map<UserName, Standing> standings(List<UserName> names) {
        Tuple columns = Tuple.of(
                names.stream().map(UserName::email).toArray(String[]::new),
                names.stream().map(UserName::appName).toArray(String[]::new),
                names.stream().map(ImportStore::hash).toArray(String[]::new),
                writes);
        Map<UserName, Standing> standings = new HashMap<>();
        int place = 0;
        for (Row row : database.query(STANDINGS, columns).await()) {
            UserName name = names.get(place++);
            if (row.getLong("id") != null) {
                standings.put(name, standing(row));
            } else if (row.getString("ledger") == null) {
                standings.put(name, Standing.vacant(row.getLong("next_id")));
            }
        }
        return standings;
    }

    @Override
    public Map<String, Long> keysOf(List<String> tokens) {
        String[] hashes = tokens.stream().map(TokenDirectory::hash).toArray(String[]::new);
        return database.query(KEYS, Tuple.tuple().addArrayOfString(hashes)).await().stream()
                .collect(Collectors.toMap(
                        row -> tokens.get(row.getInteger("place") - 1),
                        row -> row.getLong("key"),
                        (same, again) -> same));
    }

    @Override
    public void store(List<Change> changes) {
        if (!writes || changes.isEmpty()) {
            return;
        }
        List<Change> added =
                changes.stream().filter(change -> !change.before().exists()).toList();
        List<Change> edited = changes.stream()
                .filter(change -> change.before().exists() && !change.edits().isEmpty())
                .toList();
        try {
            database.transaction(transaction -> eviction.evict(transaction, List.of(ids(edited)))
                            .compose(ended -> advance(transaction, edited)
                                    .compose(advanced -> add(transaction, added))
                                    .compose(made -> writeDashboards(transaction, changes))
                                    .compose(written -> CellTable.write(transaction, cells(changes))
                                            .mapEmpty())
                                    .compose(written -> writeLedgers(transaction, changes, ended))))
                    .await();
        } catch (PgException e) {
            throw e.getSqlState().matches(REJECTIONS) ? new Rejected(e.getErrorMessage()) : e;
        }
    }

    private static Future<Void> advance(SqlClient transaction, List<Change> edited) {
        Long[] revisions =
                edited.stream().map(change -> change.before().revision()).toArray(Long[]::new);
        return execute(transaction, ADVANCE, Tuple.of(ids(edited), revisions, keysUsed(edited)))
                .compose(rows -> rows.rowCount() == edited.size()
                        ? Future.succeededFuture()
                        : Future.failedFuture(new Rejected("it is being edited all the time")));
    }

    private static Future<RowSet<Row>> add(SqlClient transaction, List<Change> added) {
        return execute(
                transaction,
                ADD_ACCOUNTS,
                Tuple.of(
                        ids(added),
                        added.stream().map(change -> change.name().email()).toArray(String[]::new),
                        added.stream().map(change -> change.name().appName()).toArray(String[]::new),
                        added.stream().map(Change::passwordHash).toArray(String[]::new),
                        added.stream().map(Change::admin).toArray(Boolean[]::new),
                        keysUsed(added)));
    }

    private static Future<RowSet<Row>> writeDashboards(SqlClient transaction, List<Change> changes) {
        List<Owned> edits = changes.stream()
                .flatMap(change -> change.edits().stream()
                        .map(edit -> new Owned(change.before().account(), edit)))
                .toList();
        List<Placed> targets = edits.stream()
                .flatMap(owned -> owned.edit().newOrChangedTargets().stream()
                        .map(target -> new Placed(owned.account(), owned.edit().dashboard(), target)))
                .toList();
        Tuple dashboardColumns = Tuple.of(
                edits.stream().map(Owned::account).toArray(Long[]::new),
                edits.stream().map(owned -> owned.edit().dashboard()).toArray(Integer[]::new),
                edits.stream()
                        .map(owned -> DashboardDocument.write(
                                requireNonNull(owned.edit().after())))
                        .toArray(String[]::new),
                edits.stream().map(owned -> owned.edit().unattended()).toArray(Boolean[]::new));
        Tuple targetColumns = Tuple.of(
                targets.stream().map(Placed::account).toArray(Long[]::new),
                targets.stream().map(Placed::dashboard).toArray(Integer[]::new),
                targets.stream().map(placed -> placed.target().key()).toArray(Long[]::new),
                targets.stream().map(placed -> placed.target().id()).toArray(Integer[]::new),
                targets.stream()
                        .map(placed -> AccountStore.tokenHash(placed.target()))
                        .toArray(String[]::new));
        return execute(transaction, WRITE_DASHBOARDS, dashboardColumns)
                .compose(written -> execute(transaction, WRITE_TARGETS, targetColumns));
    }

    /** The account's revision puts each import's values above the last one's. */
    private static List<Cell> cells(List<Change> changes) {
        return changes.stream()
                .flatMap(change -> change.edits().stream()
                        .flatMap(edit -> edit.cells().stream())
                        .map(cell -> cell.toBuilder()
                                .setRevision(change.before().revision() + 1)
                                .build()))
                .toList();
    }

    private static Future<RowSet<Row>> writeLedgers(SqlClient transaction, List<Change> changes, List<Tenure> ended) {
        return execute(
                transaction,
                WRITE_LEDGERS,
                Tuple.of(
                        changes.stream().map(change -> hash(change.name())).toArray(String[]::new),
                        ids(changes),
                        changes.stream().map(Change::ledger).toArray(String[]::new),
                        changes.stream().map(Change::passwordHash).toArray(String[]::new),
                        ended.stream().map(Tenure::account).toArray(Long[]::new),
                        ended.stream().map(Tenure::epoch).toArray(Long[]::new)));
    }

    private static Standing standing(Row row) {
        return new Standing(
                row.getLong("id"),
                true,
                row.getLong("revision"),
                row.getInteger("keys_used"),
                Stream.of(row.getArrayOfStrings("documents"))
                        .map(DashboardDocument::read)
                        .toList(),
                row.getString("ledger"),
                row.getString("imported_hash"),
                row.getLong("password_saved_at"),
                row.getString("strangers_hash"));
    }

    private static Future<RowSet<Row>> execute(SqlClient transaction, String sql, Tuple columns) {
        return transaction.preparedQuery(sql).execute(columns);
    }

    private static Long[] ids(List<Change> changes) {
        return changes.stream().map(change -> change.before().account()).toArray(Long[]::new);
    }

    private static Integer[] keysUsed(List<Change> changes) {
        return changes.stream().map(Change::keysUsed).toArray(Integer[]::new);
    }

    private static String hash(UserName name) {
        return TokenDirectory.hash(name.email() + '\0' + name.appName());
    }
}
