package io.pinrelay.node.backup;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.storage.DatabaseUrl;
import io.pinrelay.node.storage.Migrations;
import io.pinrelay.routing.rules.Lease;
import java.sql.SQLException;
import java.util.List;

/** Who and what else is in the database that a restore is about to replace. */
record Occupants(Sql sql, DatabaseUrl url) {
    /** A process that has just ended takes a moment to leave Postgres' list. */
    private static final int LOOKS = 20;

    private static final String LEASES =
            "select name from routing.node where state <> 'down' and lease_ends > clock_timestamp() order by 1";

    private static final String CONNECTIONS = """
            select distinct coalesce(host(client_addr), 'an unknown address') from pg_stat_activity
            where datname = current_database() and application_name = 'pinrelay' and pid <> pg_backend_pid()""";

    private static final String FILLED = """
            select n.nspname from pg_namespace n
            where n.nspname = any (?) and exists (
                select from pg_depend d
                where refclassid = 'pg_namespace'::regclass and refobjid = n.oid and deptype = 'n'
                  and objid is distinct from to_regclass(quote_ident(n.nspname) || '.' || ?))""";

    // Rules, triggers and defaults have no schema of their own, but their address begins with their table's.
    private static final String DEPENDENTS = """
            select distinct pg_describe_object(classid, objid, 0) from pg_depend
            where deptype in ('n', 'a') and objid >= 16384
              and refclassid in ('pg_class'::regclass, 'pg_proc'::regclass, 'pg_type'::regclass)
              and (pg_identify_object(refclassid, refobjid, 0)).schema = any (?)
              and coalesce((pg_identify_object(classid, objid, 0)).schema,
                           (pg_identify_object_as_address(classid, objid, 0)).object_names[1]) <> all (?)
            order by 1""";

    /** A node between two connections has only its lease to show. */
    void refuseLeases() throws SQLException {
        List<String> nodes = sql.exists("routing.node") ? sql.texts(LEASES) : List.of();
        if (!nodes.isEmpty()) {
            throw new StartFailure("stop every node before a restore, or wait %d s if it has just died. Running: %s"
                    .formatted(Lease.MILLIS / 1000, String.join(", ", nodes)));
        }
    }

    /** Finds what holds no lease: processors, bridges, commands, and nodes that are starting, frozen or waiting. */
    void refuseConnections() throws SQLException {
        for (int look = 1; ; look++) {
            sql.run("select pg_stat_clear_snapshot()");
            List<String> addresses = sql.texts(CONNECTIONS);
            if (addresses.isEmpty()) {
                return;
            }
            if (look == LOOKS) {
                throw new StartFailure("stop every Pinrelay process before a restore. Still connected to %s from: %s"
                        .formatted(url, String.join(", ", addresses)));
            }
            sql.run("select pg_sleep(0.1)");
        }
    }

    /** Whether there is data to replace. Refuses if dropping it would take anything of other programs along. */
    boolean hasData(Migrations migrations) throws SQLException {
        List<String> schemas = sql.texts(FILLED, Sql.schemas(), Migrations.HISTORY);
        for (String schema : schemas) {
            if (!migrations.made(schema)) {
                throw new StartFailure(
                        "the database %s has a schema \"%s\" that is not Pinrelay's: use another database"
                                .formatted(url, schema));
            }
        }
        List<String> dependents = sql.texts(DEPENDENTS, Sql.schemas(), Sql.schemas());
        if (!dependents.isEmpty()) {
            throw new StartFailure(
                    "a restore would also drop these, which depend on Pinrelay's tables; drop them first: "
                            + String.join(", ", dependents));
        }
        return !schemas.isEmpty();
    }
}
