package io.pinrelay.node.backup;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a backup holds. It is stored as JSON under these names, so they never change.
 *
 * @param takenAt in ISO 8601
 * @param versions by schema, the last migration that had been applied
 */
public record Manifest(String takenAt, Map<String, String> versions, List<Rows> contents, List<Sequence> sequences) {
    public long rows() {
        return contents.stream().mapToLong(Rows::count).sum();
    }

    /** @param entry the name under which the archive holds them */
    record Rows(Table table, String entry, long count) {}

    /**
     * @param columns those that are stored, not generated
     * @param options its storage parameters, such as {@code fillfactor=50}
     */
    record Table(
            Name name,
            List<Column> columns,
            List<String> options,
            @JsonSetter(nulls = Nulls.SET) @Nullable Partition partition) {}

    record Column(String name, String type) {}

    /** @param bound as in ATTACH PARTITION */
    record Partition(Name parent, String bound) {}

    record Sequence(Name name, long last, boolean called) {}

    record Name(String schema, String name) {
        String sql() {
            return Sql.quote(schema) + "." + Sql.quote(name);
        }

        @Override
        public String toString() {
            return schema + "." + name;
        }
    }
}
