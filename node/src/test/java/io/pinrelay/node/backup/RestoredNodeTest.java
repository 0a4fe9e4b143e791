package io.pinrelay.node.backup;

import static io.pinrelay.e2e.client.Dashboards.chart;
import static io.pinrelay.e2e.client.Dashboards.dashboard;
import static io.pinrelay.e2e.client.Dashboards.stream;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.node.storage.EmbeddedPostgres;
import io.pinrelay.testkit.FreePorts;
import io.pinrelay.testkit.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Backups of running nodes, and nodes that run on what was restored. */
class RestoredNodeTest {
    private final TestPostgres external = new TestPostgres();

    @TempDir
    Path folder;

    @Test
    void fromEmbeddedUnderLoadToAClusterAndBack() throws Exception {
        Path file = folder.resolve("relay.backup");
        Path home = folder.resolve("home");
        Sample sample;
        try (Site site = new Site(home, Site.START, Map.of())) {
            sample = Sample.plant(site);
            backUpUnderLoad(site, file);
            assertThatThrownBy(() -> Site.restore(file, site.node.database())).hasMessageContaining("Running: home");
        }
        PathUtils.deleteDirectory(home);

        Site.restore(file, Site.url(external));
        // A batch adds to all three steps in one transaction, and so does an edit to its dashboard and its targets.
        assertThat(external.number("select sum(count) from telemetry.minutes"))
                .isGreaterThan(3)
                .isEqualTo(external.number("select sum(count) from telemetry.hours"))
                .isEqualTo(external.number("select sum(count) from telemetry.days"));
        assertThat(external.number("select count(distinct (account, dashboard)) from session.target"))
                .isEqualTo(external.number("select count(*) from session.dashboard"));
        try (Site member = member("eu")) {
            sample.check(member);
            Site.backUp(Site.url(external), folder.resolve("running.backup"));
        }
        assertThat(Site.backUp(Site.url(external), file).busyNodes()).isEmpty();
        List<String> contents = Contents.portable(Site.url(external));

        try (EmbeddedPostgres embedded = EmbeddedPostgres.join(home)) {
            Site.restore(file, embedded.url());
            assertThat(Contents.portable(embedded.url())).isEqualTo(contents);

            // In this one a member still holds its lease and the account.
            Site.restore(folder.resolve("running.backup"), embedded.url());
        }
        try (Site alone = new Site(home, Sample.LATER, Map.of())) {
            sample.check(alone);
        }
    }

    @Test
    void aSpoolFromAfterTheBackupTouchesNothing() throws IOException {
        Path file = folder.resolve("relay.backup");
        Path home = folder.resolve("home");
        Sample sample;
        try (Site site = new Site(home, Site.START, external)) {
            sample = Sample.plant(site);
        }
        Site.backUp(Site.url(external), file);
        try (Site site = new Site(home, Site.START, external);
                Account newcomer = withChart(site);
                Device old = site.endpoint().device().login(sample.token())) {
            Device device = newcomer.device(0);
            external.goDown();
            old.write("vw·2·666", "vw·20·after the backup");
            device.write("vw·1·666");
        }
        external.comeBack();
        external.execute("update routing.node set lease_ends = now()");

        Site.restore(file, Site.url(external));
        try (Site site = new Site(home, Sample.LATER, external);
                Account heirToItsIds = withChart(site);
                Device old = site.endpoint().device()) {
            sample.check(site);
            assertThat(heirToItsIds.device(0).sync("vr·1")).isEmpty();
            old.login(sample.token()).write("vw·20·after the restore");
        }
        assertThat(external.number("select sum(count) from telemetry.minutes")).isEqualTo(4);
        assertThat(external.number(
                        "select count(*) from session.cell where position('after the restore' in state) > 0"))
                .isOne();
        try (var shelves = Files.newDirectoryStream(home, "spool-*")) {
            assertThat(shelves.iterator().next().resolve("session.mv")).exists();
        }
    }

    private void backUpUnderLoad(Site site, Path file) {
        AtomicBoolean done = new AtomicBoolean();
        AtomicInteger rounds = new AtomicInteger();
        CompletableFuture<Void> load = CompletableFuture.runAsync(() -> {
            try (Account account = withChart(site)) {
                while (!done.get()) {
                    Device device = account.device(0);
                    device.write("vw·1·" + rounds.incrementAndGet(), "vw·2·7");
                    device.hangUp();
                    account.app().drain();
                    account.withInactive(dashboard("id: 2")).app().ok(23, "2");
                    site.advance(Duration.ofSeconds(rounds.get() < 3000 ? 3 : 0));
                }
            }
        });
        try {
            site.awaitTrue("select count(*) > 3 from telemetry.minutes");
            int before = rounds.get();
            assertThat(Site.backUp(site.node.database(), file).busyNodes()).containsExactly("home");
            assertThat(rounds.get()).isGreaterThan(before);
        } finally {
            done.set(true);
            load.join();
        }
    }

    private Site member(String name) {
        return new Site(
                folder.resolve(name),
                Sample.LATER,
                Map.of(
                        "PINRELAY_DATABASE_URL",
                        external.url(),
                        "PINRELAY_REGION",
                        name,
                        "PINRELAY_CLUSTER_ADDRESS",
                        "127.0.0.1:" + FreePorts.take(3)));
    }

    private static Account withChart(Site site) {
        return Account.register(site.endpoint()).with(dashboard(chart(1, stream(0, "V1"))));
    }
}
