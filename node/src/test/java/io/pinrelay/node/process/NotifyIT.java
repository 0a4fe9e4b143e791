package io.pinrelay.node.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import io.pinrelay.testkit.TestPostgres;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class NotifyIT extends WithInstallation {
    private static final String ALICE = "alice@example.com";
    private static final String ID = "0123456789abcdef01234567";

    @Test
    void anOwnerSetsPushUpWithoutANodeAndAnOperatorRetriesWithOne() throws Exception {
        List<String> tokens = new CopyOnWriteArrayList<>();
        HttpServer ntfy = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        ntfy.createContext("/freezer", exchange -> {
            tokens.add(exchange.getRequestHeaders().getFirst("Authorization"));
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        ntfy.start();
        try {
            TestPostgres postgres = new TestPostgres("session", "job");
            postgres.execute("insert into session.account (email, app_name, password_hash, admin) values ('" + ALICE
                    + "', 'Blynk', '', false)");
            pinrelay.with("PINRELAY_DATABASE_URL", postgres.url());
            String topic = "http://127.0.0.1:" + ntfy.getAddress().getPort() + "/freezer";

            assertThat(pinrelay.run("notify", "set", "Alice@example.com", topic, "--ask-token")
                            .input("tk_secret\n")
                            .succeeds())
                    .contains(topic)
                    .doesNotContain("secret");
            assertThat(pinrelay.run("notify", "test", ALICE).failsInOneLine()).contains("PINRELAY_WEBHOOK_ALLOW");
            pinrelay.with("PINRELAY_WEBHOOK_ALLOW", "127.0.0.1");
            assertThat(pinrelay.run("notify", "test", ALICE).succeeds()).contains("sent: HTTP 200");

            // The payload is a push, for account 1, that says "hi".
            postgres.execute(
                    "insert into job.dead values ('%s', 1, 11, 0, 1, 0, E'\\x1b[2Jhi', 'HTTP 403', '\\x0a18'::bytea || '%1$s'::bytea || '\\x10015a0412026869')"
                            .formatted(ID));
            assertThat(pinrelay.run("job", "dead", "--account", ALICE).succeeds())
                    .containsPattern(ID + " +" + ALICE + " +push +\\?\\[2Jhi +HTTP 403");
            pinrelay.run().endpoint();
            assertThat(pinrelay.run("job", "retry", ID).succeeds()).contains("1 job");
            await().atMost(Program.PATIENCE).until(() -> postgres.number("select count(*) from job.outbox") == 0);
            assertThat(tokens).containsExactly("Bearer tk_secret", "Bearer tk_secret");
            assertThat(pinrelay.run("notify", "log", ALICE).succeeds())
                    .containsPattern("(?s)" + ID + " +push +sent .* sent .* failed ");
        } finally {
            ntfy.stop(0);
        }
    }
}
