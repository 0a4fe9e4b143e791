package io.pinrelay.node.tls;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.storage.Database;
import io.pinrelay.node.storage.DatabaseUrl;
import io.pinrelay.node.storage.Migrations;
import io.pinrelay.testkit.TestPostgres;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What the nodes of one database share. */
@ExtendWith(VertxExtension.class)
class SharedCertificateTest {
    private static final TestPostgres POSTGRES = new TestPostgres();
    private static final DatabaseUrl URL = DatabaseUrl.parse(POSTGRES.url());

    private Database database;

    @BeforeAll
    static void migrate() {
        atOnce(() -> {
            Migrations.apply(URL);
            return "migrated";
        });
    }

    @BeforeEach
    void startAfresh(Vertx vertx) {
        POSTGRES.execute("truncate node.certificate, node.public_name");
        database = new Database(vertx, URL.connectOptions(), 4, Duration.ofSeconds(20));
    }

    @Test
    void nodesThatStartTogetherMakeOneCertificate() {
        assertThat(atOnce(() -> node("relay.example.com", null).current())).hasSize(1);
        assertThat(POSTGRES.number("select count(*) from node.certificate")).isOne();
    }

    @Test
    void nodesThatStartTogetherMakeOneAuthority() {
        assertThat(atOnce(() -> Authority.loadOrCreate(database).trust().getCertValues()))
                .hasSize(1);
    }

    @Test
    void namesUnderTheEntryHostOrBesideANodeChangeNothing() {
        Certificate first = node("relay.example.com", "eu.example.org").current();

        assertThat(node("relay.example.com", "us.relay.example.com").current()).isEqualTo(first);
        assertThat(node("relay.example.com", "us.example.org").current()).isEqualTo(first);
        assertThat(node(null, null).current()).isEqualTo(first);
    }

    @Test
    void anotherNameReachesRunningNodesUnderTheSameKey() throws Exception {
        SharedCertificate running = node("relay.example.com", "192.0.2.1");
        Certificate old = running.current();
        Certificate widened = node("relay.example.com", "a.b.relay.example.com").current();

        List<Certificate> served = new ArrayList<>();
        running.reload(served::add);
        running.reload(served::add);
        assertThat(served).containsExactly(widened);
        assertThat(widened.key()).isEqualTo(old.key());
        assertThat(Pem.certificates(widened.chain()).get(0).getSubjectAlternativeNames())
                .contains(
                        List.of(2, "relay.example.com"), List.of(7, "192.0.2.1"), List.of(2, "a.b.relay.example.com"));
        assertThat(node("relay.example.com", "192.0.2.1").current()).isEqualTo(widened);
    }

    private SharedCertificate node(String entryHost, String publicHost) {
        return new SharedCertificate(
                URL, database, new SharedCertificate.Names(entryHost, publicHost, "machine"), true);
    }

    /** The distinct results of four threads. */
    private static <T> List<T> atOnce(Supplier<T> start) {
        List<CompletableFuture<T>> starts = Stream.generate(
                        () -> CompletableFuture.supplyAsync(start, task -> new Thread(task).start()))
                .limit(4)
                .toList();
        return starts.stream().map(CompletableFuture::join).distinct().toList();
    }
}
