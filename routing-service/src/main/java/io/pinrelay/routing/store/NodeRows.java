package io.pinrelay.routing.store;

import io.pinrelay.routing.NodeIdentity;
import io.pinrelay.routing.rules.Lease;
import io.pinrelay.routing.rules.NodeRecord;
import io.pinrelay.routing.rules.NodeState;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads rows of the node table. */
public final class NodeRows {
    private NodeRows() {}

    public static @Nullable InetSocketAddress clusterAddress(Row row) {
        String host = row.getString("cluster_host");
        return host == null ? null : new InetSocketAddress(host, row.getInteger("cluster_port"));
    }

    static List<NodeRecord> records(RowSet<Row> rows) {
        return rows.stream().map(NodeRows::record).toList();
    }

    private static NodeRecord record(Row row) {
        UUID id = row.getUUID("id");
        OffsetDateTime leaseEnds = row.getOffsetDateTime("lease_ends");
        return new NodeRecord(
                new NodeIdentity(
                        id,
                        row.getString("name"),
                        row.getString("region"),
                        clusterAddress(row),
                        row.getInteger("loops"),
                        row.getString("public_host"),
                        row.getInteger("plain_port"),
                        row.getInteger("tls_port")),
                NodeState.of(row.getString("state")),
                new Lease(id, row.getLong("incarnation"), row.getLong("term")),
                leaseEnds.toInstant(),
                Duration.between(row.getOffsetDateTime("read_at"), leaseEnds).toMillis(),
                row.getBoolean("open"),
                Set.of(row.getArrayOfUUIDs("roster")),
                Set.of(row.getArrayOfUUIDs("sees")),
                row.getLong("accounts"));
    }
}
