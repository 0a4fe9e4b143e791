package io.pinrelay.node.backup;

import io.pinrelay.node.storage.DatabaseUrl;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Describes a database line by line, so that two can be compared. It shares no query with the backup. */
final class Contents {
    private static final String OURS = " not in ('pg_catalog', 'information_schema', 'pg_toast')";

    private static final String LAYOUT = """
            select concat_ws(' ', c.oid::regclass, relkind, reloptions, pg_get_expr(relpartbound, c.oid),
                             pg_get_indexdef(c.oid), (select inhparent::regclass from pg_inherits where inhrelid = c.oid))
            from pg_class c where relnamespace::regnamespace::text %1$s
            union all
            select concat_ws(' ', conrelid::regclass, conname, pg_get_constraintdef(oid))
            from pg_constraint where connamespace::regnamespace::text %1$s
            union all
            select concat_ws(' ', tgrelid::regclass, tgname, tgenabled) from pg_trigger where not tgisinternal
            union all
            select concat_ws(' ', schemaname, sequencename, last_value) from pg_sequences
            order by 1""".formatted(OURS);

    private Contents() {}

    static List<String> of(DatabaseUrl database) {
        return describe(database, "");
    }

    /** Without the rows that a restore changes on purpose. */
    static List<String> portable(DatabaseUrl database) {
        return describe(database, "node.cluster|routing.node|telemetry.(origins|receipts)|.*flyway_schema_history");
    }

    private static List<String> describe(DatabaseUrl database, String leftOut) {
        try (Sql sql = new Sql(database, new CompletableFuture<>())) {
            List<String> lines = new ArrayList<>(sql.texts(LAYOUT));
            for (String table :
                    sql.texts("select format('%I.%I', schemaname, tablename) from pg_tables where schemaname" + OURS
                            + " order by 1")) {
                if (!table.matches(leftOut)) {
                    sql.texts("select t::text from only " + table + " t order by 1")
                            .forEach(row -> lines.add(table + " " + row));
                }
            }
            return lines;
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }
}
