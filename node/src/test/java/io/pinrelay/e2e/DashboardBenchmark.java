package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.onPin;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.history.Step;
import io.pinrelay.core.model.SeriesIds;
import io.pinrelay.core.storage.Database;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Dashboards;
import io.pinrelay.e2e.client.Tab;
import io.pinrelay.node.Foundation;
import io.pinrelay.node.Settings;
import io.pinrelay.protocol.Pin;
import io.pinrelay.session.store.DashboardReader;
import io.pinrelay.session.user.UserName;
import io.pinrelay.telemetry.Tally;
import io.pinrelay.telemetry.store.Janitor;
import io.pinrelay.telemetry.store.RollupStore;
import io.vertx.core.Vertx;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/** What {@code ./dev bench dashboards} runs: a user's edits and downloads, at the account's home and through another node. */
public final class DashboardBenchmark {
    private static final int PINS = 12;
    private static final String PIN = "/dashboards/1/devices/0/pins/V0";

    private final TestCluster cluster;
    private final Account account;
    private final Api atHome;

    private DashboardBenchmark(TestCluster cluster) {
        this.cluster = cluster;
        account = Account.register(cluster.home.endpoint());
        atHome = Api.login(cluster.home.endpoint(), account);
    }

    public static void main(String[] arguments) throws Exception {
        try (TestCluster cluster = new TestCluster()) {
            DashboardBenchmark benchmark = new DashboardBenchmark(cluster);
            System.out.printf("%-58s %10s %10s%n", "Medians, in ms", "at home", "elsewhere");
            benchmark.edits(1, 10);
            benchmark.edits(2, 800);
            benchmark.downloads();
        }
        System.exit(0);
    }

    private void edits(int id, int size) {
        ObjectNode[] widgets = IntStream.range(0, size)
                .mapToObj(i -> onPin("SLIDER", i, "V" + i % 256, "label: 'Slider %d', y: %<d".formatted(i)))
                .toArray(ObjectNode[]::new);
        account.with(Dashboards.dashboard("id: " + id, widgets));
        String path = "/dashboards/" + id;
        String[] version = {atHome.get(path).header("ETag")};
        time("Moving one of " + size + " widgets, with If-Match", 200, (api, round) -> {
            String moved = "type: 'SLIDER', width: 2, height: 1, pinType: 'VIRTUAL', pin: 1, x: " + round;
            Api.Answer answer = new Tab(api).edit(version[0], "PUT", path + "/widgets/1", moved);
            answer.ok();
            version[0] = answer.header("ETag");
        });
        ObjectNode whole = (ObjectNode) atHome.get(path).ok();
        time(
                "Reading that dashboard, " + whole.toString().length() / 1000 + " kB",
                40,
                (api, round) -> fetch(api, path));
        time(
                "Replacing it",
                10,
                (api, round) ->
                        api.put(path, whole.put("name", "Round " + round)).ok());
    }

    private void downloads() {
        fillHistory();
        long yesterday = cluster.home.now().minus(Duration.ofDays(1)).toEpochMilli();
        download("A pin's day of minutes, as JSON", 40, PIN + "/history?from=" + yesterday);
        download("A pin's year of hours, as CSV", 10, PIN + "/history.csv?step=hour");
        download(PINS + " pins' 30 days of minutes, as CSV", 3, "/dashboards/1/history.csv");
        download("The export of all that", 3, "/export");
    }

    /** What the default retention keeps of a year: hours and days, and the last month's minutes. */
    private void fillHistory() {
        Vertx vertx = Foundation.newVertx();
        Database database = new Database(vertx, cluster.postgres.options(), 2, Duration.ofMinutes(1));
        SeriesIds series = DashboardReader.read(
                        database, new UserName(account.credentials().email(), ""))
                .await()
                .get(0)
                .device(0)
                .series();
        long now = Step.HOUR.startOf(cluster.home.now().toEpochMilli());
        Random random = new Random(1);
        for (int day = 365; day > 0; day--) {
            List<Tally> tallies = new ArrayList<>();
            long gap = (day > 30 ? Step.HOUR : Step.MINUTE).millis();
            for (long time = now - day * Step.DAY.millis(); time < now - (day - 1) * Step.DAY.millis(); time += gap) {
                for (int pin = 0; pin < PINS; pin++) {
                    Tally tally =
                            new Tally().reset(series.of(Pin.named("V" + pin)), random.nextInt(4_000) / 100.0, time);
                    tally.add(random.nextInt(4_000) / 100.0, time + 1);
                    tally.add(random.nextInt(4_000) / 100.0, time + 2);
                    tallies.add(tally);
                }
            }
            database.transaction(transaction -> RollupStore.add(transaction, tallies))
                    .await();
        }
        new Janitor(database, Settings.of(Map.of()).retention(), cluster.home::now)
                .finish()
                .await();
        cluster.postgres.execute("vacuum analyze");
        vertx.close().await();
    }

    private void download(String what, int rounds, String path) {
        time("%s, %,d kB".formatted(what, fetch(atHome, path) / 1000), rounds, (api, round) -> fetch(api, path));
    }

    private static int fetch(Api api, String path) {
        var response = new Tab(api).download(path, BodyHandlers.ofByteArray());
        if (response.statusCode() != 200) {
            throw new IllegalStateException(path + " gave " + response.statusCode());
        }
        return response.body().length;
    }

    private void time(String what, int rounds, ObjIntConsumer<Api> work) {
        Api elsewhere = atHome.at(cluster.other.endpoint());
        median(rounds / 2, round -> work.accept(elsewhere, round));
        System.out.printf(
                "%-58s %10.1f %10.1f%n",
                what,
                median(rounds, round -> work.accept(atHome, round)),
                median(rounds, round -> work.accept(elsewhere, round)));
    }

    private static double median(int rounds, IntConsumer work) {
        double[] millis = new double[rounds];
        for (int round = 0; round < rounds; round++) {
            long start = System.nanoTime();
            work.accept(round);
            millis[round] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(millis);
        return millis[rounds / 2];
    }
}
