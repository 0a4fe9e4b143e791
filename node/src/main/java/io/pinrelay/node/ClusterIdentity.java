package io.pinrelay.node;

import io.pinrelay.core.storage.Database;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;

/** What the nodes of one database call their cluster. A restore makes it anew. */
record ClusterIdentity(String id, String secretName) {
    /** Blocks. */
    static ClusterIdentity read(Database database) {
        Row row = database.query("select id::text, secret_name::text from node.cluster", Tuple.tuple())
                .await()
                .iterator()
                .next();
        return new ClusterIdentity(row.getString("id"), row.getString("secret_name"));
    }
}
