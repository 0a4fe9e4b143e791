package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.node.storage.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.HashMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An edit that was answered with status 19 may have been committed all the same. Memory must follow Postgres. */
class DoubtfulCommitTest {
    private static TestDatabase database;
    private static TestNode node;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        database = new TestDatabase(folder);
        var settings = new HashMap<>(TestNode.GENEROUS);
        settings.put("PINRELAY_DATABASE_URL", database.setting());
        node = new TestNode(settings);
        // Runs inside COMMIT, where a test can hold it up with a lock, or make it fail with a name.
        database.sql("""
                create function at_commit() returns trigger language plpgsql as $$ begin
                    perform pg_advisory_xact_lock(1);
                    if new.document like '%Doomed%' then raise 'doomed'; end if;
                    return null;
                end $$;
                create constraint trigger at_commit after update on session.dashboard
                deferrable initially deferred for each row execute function at_commit()""");
    }

    @AfterAll
    static void stop() throws IOException {
        node.close();
        database.close();
    }

    @Test
    void aDeleteThatLandsAfterItsTimeOutStillLocksTheDeviceOut() throws Exception {
        try (Account account = Account.register(node.endpoint()).with(dashboard());
                Device again = node.endpoint().device()) {
            Device device = account.device(0);
            account.app().drain();
            try (Connection holder = database.connect();
                    Statement statement = holder.createStatement()) {
                statement.execute("select pg_advisory_lock(1)");
                account.app().request(44, "1·0", 19);
                device.expectNothing();
            }

            device.expectClosed();
            account.app().expect(Frame.of(71, 0, "1-0"));
            again.request(29, account.token(0), 9);
        }
    }

    @Test
    void anEditThatFailedLeavesNoTraceAndTheNextOneWorks() {
        try (Account account = Account.register(node.endpoint()).with(dashboard())) {
            account.app().request(42, "1·{\"id\":5,\"name\":\"Doomed\",\"boardType\":\"ESP8266\"}", 19);
            account.app().request(50, "1·5", 11);

            assertThat(account.app()
                            .json(42, "1·{\"id\":5,\"name\":\"Spared\",\"boardType\":\"ESP8266\"}")
                            .get("name")
                            .asText())
                    .isEqualTo("Spared");
        }
    }
}
