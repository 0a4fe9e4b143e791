package io.pinrelay.node.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.storage.DatabaseUrl;
import io.pinrelay.node.storage.Migrations;
import io.pinrelay.testkit.TestPostgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class RestoreTest extends WithDatabase {
    @Test
    void anOrdinaryUserGetsEverythingBackAmongOtherPeoplesSchemas() {
        database.execute("""
                create table session."Odd ""name" (id bigint, note text, at timestamptz, tags text[], span interval);
                insert into session."Odd ""name" values (1, E'\\\\.\\n\\t\\\\N', now(), '{a,NULL}', '-1 day 2:00'),
                                                        (null, '', null, null, null)""");
        String theirs = "create schema shop; create table shop.orders as select 7 as id";
        database.execute(theirs.replace("7", "8"));
        Site.backUp(url, file);
        database.execute("update shop.orders set id = 7");

        TestPostgres shared = new TestPostgres();
        String user = Site.url(shared).database();
        shared.execute("""
                create role %1$s login; grant create on database %1$s to %1$s;
                alter role %1$s set datestyle = 'German'; alter role %1$s set statement_timeout = '10s';
                """.formatted(user) + theirs);
        DatabaseUrl ordinary = DatabaseUrl.parse(shared.url().replace("//postgres:", "//" + user + ":"));
        Site.restore(file, ordinary, () -> fail("It asked about an empty database"), new CompletableFuture<>());
        Site.backUp(ordinary, file);
        Site.restore(file, ordinary);

        assertThat(Contents.portable(Site.url(shared))).isEqualTo(Contents.portable(url));
    }

    @Test
    void anOlderBackupIsMigratedOnceItIsLoaded() throws SQLException {
        TestPostgres old = new TestPostgres();
        try (Connection connection = Site.url(old).connect()) {
            connection.setAutoCommit(false);
            Migrations.within(connection, Site.url(old))
                    .migrateTo(Map.of("node", "1", "routing", "1", "telemetry", "1", "session", "1"));
            connection.commit();
        }
        old.execute("""
                insert into node.certificate (names, certificate_pem, key_pem) values ('{a}', 'b', 'c');
                select telemetry.make_partitions(0);
                insert into telemetry.minutes values (1, 60000, 2, 3, 1, 2, 2, 61000)""");
        Site.backUp(Site.url(old), file);
        assertThat(old.number("select count(to_regclass('node.cluster'))")).isZero();

        Site.restore(file, url);
        assertThat(database.number("select sum(sum) from telemetry.minutes")).isEqualTo(3);
        Migrations.apply(Site.url(old));
        assertThat(Contents.portable(url)).isEqualTo(Contents.portable(Site.url(old)));
    }

    @Test
    void theCopyIsAClusterOfItsOwn() {
        database.execute("update node.cluster set authority_certificate_pem = 'old', authority_key_pem = 'old'");
        Site.backUp(url, file);
        database.execute("create table public.original as table node.cluster");
        Site.restore(file, url);
        assertThat(database.number("""
                select count(*) from node.cluster copy, public.original
                where copy.id <> original.id and copy.secret_name <> original.secret_name
                  and copy.authority_key_pem is null""")).isOne();
    }

    @Test
    void whatKafkaGotAfterTheBackupIsNotTakenIn() {
        String run = "'00000000-0000-0000-0000-000000000001'::uuid";
        String shares = "select count(*) from telemetry.receive(array[" + run + "], '{8}', '{2}')";
        database.execute("select telemetry.raise_watermark(" + run + ", gen_random_uuid(), 7)");
        Site.backUp(url, file);
        assertThat(database.number(shares)).isOne();
        Site.restore(file, url);
        assertThat(database.number(shares)).isZero();
    }

    @Test
    void existingDataIsKeptUnlessItsOwnerAgrees() {
        backUpAndGoOn();
        List<String> before = Contents.of(url);
        Runnable no = () -> {
            throw new StartFailure("no");
        };
        assertThatThrownBy(() -> Site.restore(file, url, no, new CompletableFuture<>()))
                .hasMessage("no");
        assertThat(Contents.of(url)).isEqualTo(before);
    }

    @Test
    void aFailureAtTheVeryEndLeavesTheOldData() throws IOException {
        backUpAndGoOn();
        Zips.replace(file, "session/dashboard.tsv", "^1", "5");
        expectRefusal("nothing was replaced", "violates foreign key");
    }

    @Test
    void anInterruptionLeavesTheOldData() {
        backUpAndGoOn();
        // Holds the restore up once it has loaded all rows but the last partition's.
        database.execute("""
                create function public.pause() returns event_trigger language plpgsql as $$ begin
                    if to_regclass('%s') is not null and current_query() like 'create table%%' then
                        perform pg_advisory_xact_lock(1);
                    end if;
                end $$;
                create event trigger pause on ddl_command_start execute function public.pause()""".formatted(FIRST_DAY));
        List<String> before = Contents.of(url);
        CompletableFuture<Void> stop = new CompletableFuture<>();
        database.holding("select pg_advisory_xact_lock(1)", () -> {
            var restore = startUntilBlocked("create table", () -> Site.restore(file, url, () -> {}, stop));
            stop.complete(null);
            assertThatThrownBy(restore::join).hasMessageEndingWith("interrupted, and nothing was replaced");
        });
        assertThat(Contents.of(url)).isEqualTo(before);
    }

    @Test
    void aBackupWithLaterMigrationsOrSchemasIsRefused() throws IOException {
        backUpAndGoOn();
        Zips.replace(file, Archive.MANIFEST, "\"session\":\"\\d+\"", "\"session\":\"999\"");
        expectRefusal("was written by a newer release");
        Zips.replace(file, Archive.MANIFEST, "\"session\":\"999\"", "\"billing\":\"1\"");
        expectRefusal("was written by a newer release");
    }

    @Test
    void aManifestsTextIsNeverRun() throws IOException {
        backUpAndGoOn();
        Zips.replace(file, Archive.MANIFEST, "TO \\('\\d+'\\)", "$0; commit");
        expectRefusal("unknown clause");
    }

    @Test
    void aLeaseOrAConnectionOfPinrelayStopsIt() throws SQLException {
        backUpAndGoOn();
        try (Connection processor = url.connect()) {
            assertThat(processor.isValid(0)).isTrue();
            expectRefusal("stop every Pinrelay process", "127.0.0.1");
        }
        database.execute("""
                insert into routing.node (id, name, region, state, incarnation, term, lease_ends, loops, plain_port,
                                          tls_port, roster)
                values (gen_random_uuid(), 'eu-1', 'eu', 'up', 1, 1, now() + '1 hour', 1, 1, 1, '{}')""");
        expectRefusal("stop every node", "eu-1");
    }

    @Test
    void otherProgramsObjectsAreNeverDropped() {
        backUpAndGoOn();
        database.execute("""
                create view public.people as select email from session.account;
                create table public.bills (account bigint references session.account)""");
        expectRefusal("view public.people", "bills_account_fkey");
        database.execute("""
                drop view public.people; drop table public.bills;
                drop schema job cascade; create schema job; create table job.vacancies ()""");
        expectRefusal("a schema \"job\" that is not Pinrelay's");
    }

    private void backUpAndGoOn() {
        Site.backUp(url, file);
        addAccount("later@example.com");
    }

    private void expectRefusal(String... words) {
        List<String> before = Contents.of(url);
        assertThatThrownBy(() -> Site.restore(file, url))
                .isInstanceOf(StartFailure.class)
                .hasMessageContainingAll(words);
        assertThat(Contents.of(url)).isEqualTo(before);
    }
}
