package io.pinrelay.e2e;

import static io.pinrelay.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.Hop;
import io.pinrelay.core.placement.Deputies;
import io.pinrelay.core.placement.Placement;
import io.pinrelay.core.placement.Tenure;
import io.pinrelay.core.storage.Database;
import io.pinrelay.session.store.Cell;
import io.pinrelay.session.store.Journal;
import io.pinrelay.session.store.Pace;
import io.pinrelay.testkit.TestPostgres;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import io.vertx.sqlclient.SqlClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(VertxExtension.class)
class PinJournalTest {
    private static final String CELLS = "select count(*) from session.cell";

    private final TestPostgres postgres = new TestPostgres("session");

    @Test
    void aCommandDoesNotWaitForAWholeFleetsLogins(Vertx vertx, @TempDir Path folder) {
        postgres.execute("""
                insert into session.account (email, app_name, password_hash, admin) values ('a@example.com', '', '', false);
                insert into session.dashboard (account, id, document) values (1, 1, '');
                insert into session.target select n, 1, 1, n from generate_series(1, 300) n""");
        Database database = new Database(vertx, postgres.options(), 1, Duration.ofSeconds(10));
        Context owner = vertx.getOrCreateContext();
        Journal journal = Hop.to(
                        owner,
                        () -> Journal.open(vertx, database, new Unmoved(), new Unneeded(), folder.resolve("spool")))
                .await();
        List<Cell> cells = Stream.concat(
                        LongStream.range(1, 300).mapToObj(key -> cell(key).setPace(Pace.EAGER)),
                        Stream.of(cell(300).setControl(true)))
                .map(Cell.Builder::build)
                .toList();

        Hop.to(owner, () -> journal.record(cells).mapEmpty()).await();

        await().until(() -> postgres.number(CELLS + " where target = 300") == 1);
        assertThat(postgres.number(CELLS)).isEqualTo(101);
        Hop.to(owner, () -> journal.flush().eventually(journal::close).mapEmpty())
                .await();
        assertThat(postgres.number(CELLS)).isEqualTo(300);
    }

    private static Cell.Builder cell(long target) {
        return Cell.newBuilder().setAccount(1).setTarget(target).setEpoch(1);
    }

    private static final class Unneeded implements Deputies {
        @Override
        public boolean areNeeded() {
            return false;
        }

        @Override
        public Future<Void> store(byte[] cells) {
            throw new AssertionError("Postgres is here");
        }
    }

    /** A cluster in which every tenure lasts. */
    private static final class Unmoved implements Placement {
        @Override
        public Future<Tenure> claim(long account) {
            return Future.succeededFuture(new Tenure(account, 1));
        }

        @Override
        public Future<Set<Tenure>> lock(SqlClient transaction, Collection<Tenure> tenures) {
            return Future.succeededFuture(Set.copyOf(tenures));
        }

        @Override
        public Future<Void> forget(SqlClient transaction, long account) {
            return Future.succeededFuture();
        }
    }
}
