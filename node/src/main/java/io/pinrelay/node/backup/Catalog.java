package io.pinrelay.node.backup;

import io.pinrelay.node.backup.Manifest.Column;
import io.pinrelay.node.backup.Manifest.Name;
import io.pinrelay.node.backup.Manifest.Partition;
import io.pinrelay.node.backup.Manifest.Sequence;
import io.pinrelay.node.backup.Manifest.Table;
import io.pinrelay.node.storage.Migrations;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/** What some schemas hold, as of the transaction's snapshot. */
final class Catalog {
    /** @param file the number of the table's file, which changes when the table is rewritten */
    record Found(Table table, long oid, long file) {}

    // A bound is printed without its table, which may be gone by now.
    private static final String TABLES = """
            select n.nspname, c.relname, c.oid, c.relfilenode, a.names, a.types,
                   coalesce(c.reloptions, '{}') as options,
                   pn.nspname as parent_schema, p.relname as parent, pg_get_expr(c.relpartbound, 0) as bound
            from pg_class c
            join pg_namespace n on n.oid = c.relnamespace
            left join pg_inherits i on i.inhrelid = c.oid and c.relispartition
            left join pg_class p on p.oid = i.inhparent
            left join pg_namespace pn on pn.oid = p.relnamespace,
            lateral (select array_agg(attname::text order by attnum) as names,
                            array_agg(format_type(atttypid, atttypmod) order by attnum) as types
                     from pg_attribute
                     where attrelid = c.oid and attnum > 0 and not attisdropped and attgenerated = '') a
            where n.nspname = any (?) and c.relkind = 'r' and c.relname <> ? and a.names is not null
            order by c.relispartition, 1, 2""";

    private static final String SEQUENCES = """
            select n.nspname, c.relname from pg_class c join pg_namespace n on n.oid = c.relnamespace
            where n.nspname = any (?) and c.relkind = 'S' order by 1, 2""";

    private final Sql sql;
    private final Object schemas;

    Catalog(Sql sql, Collection<String> schemas) {
        this.sql = sql;
        this.schemas = schemas.toArray(String[]::new);
    }

    /** Those that hold rows themselves: partitions, but not their parents. */
    List<Found> tables() throws SQLException {
        return sql.list(
                TABLES,
                row -> new Found(table(row), row.getLong("oid"), row.getLong("relfilenode")),
                schemas,
                Migrations.HISTORY);
    }

    /** Sequences know no snapshot, so each is at least as far as any row that the snapshot shows. */
    List<Sequence> sequences() throws SQLException {
        List<Sequence> sequences = new ArrayList<>();
        for (Name name : sql.list(SEQUENCES, Catalog::name, schemas)) {
            sequences.addAll(sql.list(
                    "select last_value, is_called from " + name.sql(),
                    row -> new Sequence(name, row.getLong(1), row.getBoolean(2))));
        }
        return sequences;
    }

    private static Table table(ResultSet row) throws SQLException {
        List<String> names = texts(row, "names");
        List<String> types = texts(row, "types");
        String parent = row.getString("parent");
        return new Table(
                name(row),
                IntStream.range(0, names.size())
                        .mapToObj(i -> new Column(names.get(i), types.get(i)))
                        .toList(),
                texts(row, "options"),
                parent == null
                        ? null
                        : new Partition(new Name(row.getString("parent_schema"), parent), row.getString("bound")));
    }

    private static Name name(ResultSet row) throws SQLException {
        return new Name(row.getString("nspname"), row.getString("relname"));
    }

    private static List<String> texts(ResultSet row, String column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }
}
