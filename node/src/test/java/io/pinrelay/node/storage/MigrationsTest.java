package io.pinrelay.node.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MigrationsTest {
    @Test
    void onlyADatabaseWithThisReleasesMigrationsIsTakenAsItIs(@TempDir Path folder) throws Exception {
        try (TestDatabase database = new TestDatabase(folder)) {
            DatabaseUrl url = database.url();
            assertThat(Migrations.isLatest(url)).isFalse();

            Migrations.apply(url);
            assertThat(Migrations.isLatest(url)).isTrue();
            Map<String, String> versions;
            try (Connection connection = database.connect()) {
                connection.setAutoCommit(false);
                versions = Migrations.within(connection, url).versions();
            }
            assertThat(versions.entrySet()).containsExactlyElementsOf(Migrations.LATEST);

            String newestJob = "update job.flyway_schema_history set version = '%s' where version = '%s'";
            database.sql(newestJob.formatted("99", versions.get("job")));
            assertThatThrownBy(() -> Migrations.apply(url)).hasMessageContaining("newer release");

            database.sql("delete from job.flyway_schema_history where version = '99'");
            assertThat(Migrations.isLatest(url)).isFalse();
        }
    }
}
