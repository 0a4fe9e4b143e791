package io.pinrelay.node.storage;

import static io.pinrelay.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.core.StartFailure;
import io.pinrelay.core.storage.Database;
import io.pinrelay.node.Foundation;
import io.pinrelay.testkit.TestPostgres;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.sqlclient.Tuple;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** A server that someone else has set up, at the far end of a network. */
class OwnPostgresTest {
    private final TestPostgres postgres = new TestPostgres();
    private final DatabaseUrl url = DatabaseUrl.parse(postgres.url() + "?sslmode=disable");

    /** With the node's own transport, since only that can time TCP's probes. */
    private final Vertx vertx = Foundation.newVertx();

    @AfterEach
    void stop() {
        vertx.close().await();
    }

    @Test
    void theIsolationLevelIsNotTheServersToChoose() {
        postgres.execute("alter database " + url.database() + " set default_transaction_isolation = serializable");

        assertThat(ask(pool(Duration.ofSeconds(20)), "show transaction_isolation"))
                .isEqualTo("read committed");
    }

    @Test
    void anEncodingThatLacksCharactersIsRefused() throws SQLException {
        assertThatThrownBy(() -> Migrations.apply(encodedIn("LATIN1")))
                .isInstanceOf(StartFailure.class)
                .hasMessageContainingAll("LATIN1", "UTF8");
        assertThat(Migrations.isLatest(encodedIn("SQL_ASCII"))).isFalse();
    }

    @Test
    void theServerProbesBothDrivers() throws SQLException {
        assertThat(ask(pool(Duration.ofSeconds(20)), "show tcp_keepalives_idle"))
                .isEqualTo("30");
        try (var connection = url.connect();
                var statement = connection.createStatement();
                var rows = statement.executeQuery("show tcp_keepalives_idle")) {
            rows.next();
            assertThat(rows.getString(1)).isEqualTo("30");
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aSilentServerIsProbedWithinSeconds() {
        int port = Integer.parseInt(ask(pool(Duration.ofSeconds(20)), "select inet_client_port()::text"));

        // Timer 2 is the one for probes, and it counts hundredths of a second.
        String timer = await().until(() -> timerOf(port, url.port()), seen -> seen.startsWith("02:"));
        assertThat(Duration.ofMillis(10 * Long.parseLong(timer.substring(3), 16)))
                .isLessThanOrEqualTo(Duration.ofSeconds(10));
    }

    @Test
    void aQueryThatHasTimedOutDoesNotStayInMemory() {
        Database database = pool(Duration.ofMillis(300));
        await().until(() -> occupy(database).await());

        WeakReference<?> argument = failedQuery(database);

        await().atMost(Duration.ofSeconds(20)).until(() -> {
            System.gc();
            return argument.refersTo(null);
        });
    }

    @Test
    void aWaitForAConnectionEndsInASentence() {
        Database database = pool(Duration.ofMillis(300));
        await().until(() -> occupy(database).await());

        assertThatThrownBy(() -> database.transaction(Duration.ofMinutes(1), _ -> Future.succeededFuture())
                        .await())
                .isInstanceOf(Database.NoAnswer.class);
    }

    /** Keeps the pool's connection for good, as a frozen server would. A busy machine may need a second try. */
    private static Future<Boolean> occupy(Database database) {
        Promise<Boolean> occupied = Promise.promise();
        database.transaction(
                        Duration.ofMinutes(1),
                        connection -> connection
                                .query("set idle_in_transaction_session_timeout = 0")
                                .execute()
                                .compose(set -> {
                                    occupied.complete(true);
                                    return Promise.promise().future();
                                }))
                .onFailure(cause -> occupied.tryComplete(false));
        return occupied.future();
    }

    private static WeakReference<?> failedQuery(Database database) {
        Long[] batch = {1L};
        assertThat(database.query("select $1::bigint[]", Tuple.tuple().addValue(batch))
                        .otherwiseEmpty()
                        .await())
                .isNull();
        return new WeakReference<>(batch);
    }

    /** The kernel's timer for the connection between these ports. */
    private static String timerOf(int local, int remote) throws IOException {
        List<String> sockets = new ArrayList<>();
        for (Path table : List.of(Path.of("/proc/net/tcp"), Path.of("/proc/net/tcp6"))) {
            sockets.addAll(Files.exists(table) ? Files.readAllLines(table) : List.of());
        }
        return sockets.stream()
                .map(line -> line.strip().split(" +"))
                .filter(fields ->
                        fields[1].endsWith(":%04X".formatted(local)) && fields[2].endsWith(":%04X".formatted(remote)))
                .map(fields -> fields[5])
                .findFirst()
                .orElse("");
    }

    private DatabaseUrl encodedIn(String encoding) {
        String name = url.database() + "_" + encoding;
        postgres.execute(
                "create database \"%s\" encoding '%s' locale 'C' template template0".formatted(name, encoding));
        return DatabaseUrl.parse(postgres.url() + "_" + encoding);
    }

    private Database pool(Duration timeout) {
        return new Database(vertx, url.connectOptions(), 1, timeout);
    }

    private static String ask(Database database, String question) {
        return database.query(question, Tuple.tuple()).await().iterator().next().getString(0);
    }
}
