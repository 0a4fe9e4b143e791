package io.pinrelay.node.backup;

import static java.util.stream.Collectors.joining;

import io.pinrelay.node.backup.Manifest.Column;
import io.pinrelay.node.backup.Manifest.Partition;
import io.pinrelay.node.backup.Manifest.Rows;
import io.pinrelay.node.backup.Manifest.Sequence;
import io.pinrelay.node.backup.Manifest.Table;
import io.pinrelay.node.storage.Migrations;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Puts a backup's rows into schemas that this transaction has just migrated to the backup's versions. */
final class Loader {
    private static final int BUFFER = 1 << 16;

    private static final String VALUE =
            "(?:'[^']*')+|-?[\\d.]+|MINVALUE|MAXVALUE|NULL|true|false|(?:modulus|remainder) \\d+";
    private static final String VALUES = "\\((?:(?:" + VALUE + ")(?:, )?)+\\)";
    private static final Pattern BOUND =
            Pattern.compile("DEFAULT|FOR VALUES (?:IN|WITH|FROM " + VALUES + " TO) " + VALUES);
    private static final Pattern OPTION = Pattern.compile("\\w+=[\\w.]+");

    /** Each row is a statement that turns a foreign key or a trigger off, and one that turns it on again. */
    private static final String GUARDS = """
            select format('alter table %s drop constraint %I', conrelid::regclass, conname),
                   format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(k.oid))
            from pg_constraint k join pg_namespace n on n.oid = connamespace
            where nspname = any (?) and contype = 'f' and conparentid = 0
            union all
            select format('alter table %s disable trigger %I', tgrelid::regclass, tgname),
                   format('alter table %s enable trigger %I', tgrelid::regclass, tgname)
            from pg_trigger join pg_class c on c.oid = tgrelid join pg_namespace n on n.oid = relnamespace
            where nspname = any (?) and not tgisinternal and tgenabled = 'O'""";

    private record Guard(String off, String on) {}

    private final Sql sql;
    private final Archive archive;

    Loader(Sql sql, Archive archive) {
        this.sql = sql;
        this.archive = archive;
    }

    void load() throws SQLException, IOException {
        // Tables can then come in any order, and each key is checked once, not row by row.
        List<Guard> guards =
                sql.list(GUARDS, row -> new Guard(row.getString(1), row.getString(2)), Sql.schemas(), Sql.schemas());
        for (Guard guard : guards) {
            sql.run(guard.off());
        }
        for (Rows rows : archive.manifest().contents()) {
            load(rows);
        }
        for (Guard guard : guards) {
            sql.run(guard.on());
        }
        for (Sequence sequence : archive.manifest().sequences()) {
            String name = ours(sequence.name());
            sql.isTrue("select setval(to_regclass(?), ?, ?) is null", name, sequence.last(), sequence.called());
        }
    }

    private void load(Rows rows) throws SQLException, IOException {
        Table table = rows.table();
        String name = ours(table.name());
        Partition partition = table.partition();
        if (sql.exists(name)) {
            // A migration may have put rows in.
            sql.run("truncate only " + name);
            copy(rows);
            sql.run("analyze " + name);
        } else if (partition == null || !sql.exists(partition.parent().sql())) {
            // No migration made it, so perhaps an operator did. Its rows are kept all the same.
            create(table, columns(table));
            copy(rows);
        } else {
            // Attaching builds the indexes in one go, which is much faster than keeping them up row by row.
            String parent = ours(partition.parent());
            create(table, "like " + parent + " including all excluding indexes excluding identity");
            copy(rows);
            sql.run("alter table %s attach partition %s %s".formatted(parent, name, checked(partition.bound(), BOUND)));
        }
    }

    private void create(Table table, String columns) throws SQLException, IOException {
        for (String option : table.options()) {
            checked(option, OPTION);
        }
        String options =
                table.options().isEmpty() ? "" : table.options().stream().collect(joining(", ", " with (", ")"));
        sql.run("create table %s (%s)%s".formatted(table.name().sql(), columns, options));
    }

    private String columns(Table table) throws SQLException {
        List<String> columns = new ArrayList<>();
        for (Column column : table.columns()) {
            String type = sql.texts("select format_type(?::regtype, -1)", column.type())
                    .get(0);
            columns.add(Sql.quote(column.name()) + " " + type);
        }
        return String.join(", ", columns);
    }

    private void copy(Rows rows) throws SQLException, IOException {
        try (InputStream text = archive.read(rows.entry())) {
            // Frozen rows spare Postgres from rewriting every page when it is first read.
            long count =
                    sql.copy().copyIn("copy " + Sql.withColumns(rows.table()) + " from stdin (freeze)", text, BUFFER);
            if (count != rows.count()) {
                throw new IOException("%s has %d rows instead of %d".formatted(rows.entry(), count, rows.count()));
            }
        }
    }

    private static String ours(Manifest.Name name) throws IOException {
        if (!Migrations.SCHEMAS.contains(name.schema())) {
            throw new IOException("the backup names " + name + ", which is not Pinrelay's");
        }
        return name.sql();
    }

    /** For what must go into a statement as it is. */
    private static String checked(String text, Pattern form) throws IOException {
        if (!form.matcher(text).matches()) {
            throw new IOException("the backup has a table with the unknown clause " + text);
        }
        return text;
    }
}
