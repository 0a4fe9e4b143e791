package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.testkit.TestPostgres;
import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** An edit that was answered with status 19 may have been committed all the same. Memory must follow Postgres. */
class DoubtfulCommitTest {
    private static TestPostgres postgres;
    private static TestNode node;

    @BeforeAll
    static void start() {
        postgres = TestNode.newDatabase();
        node = new TestNode(postgres, TestNode.GENEROUS);
        // Runs inside COMMIT, where a test can hold it up with a lock, or make it fail with a name.
        postgres.execute("""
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
    }

    @Test
    void aDeleteThatLandsAfterItsTimeOutStillLocksTheDeviceOut() {
        try (Account account = node.newAccount().with(dashboard());
                Device again = node.endpoint().device()) {
            Device device = account.device(0);
            account.app().drain();
            postgres.holding("select pg_advisory_xact_lock(1)", () -> {
                account.app().request(44, "1·0", 19);
                device.expectNothing();
            });

            device.expectClosed();
            account.app().expect(Frame.of(71, 0, "1-0"));
            again.request(29, account.token(0), 9);
        }
    }

    @Test
    void anEditThatFailedLeavesNoTraceAndTheNextOneWorks() {
        try (Account account = node.newAccount().with(dashboard())) {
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
