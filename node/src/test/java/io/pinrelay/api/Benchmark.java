package io.pinrelay.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.core.storage.Database;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.node.Foundation;
import io.pinrelay.node.Node;
import io.pinrelay.node.Settings;
import io.vertx.core.Vertx;
import io.vertx.sqlclient.Tuple;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.io.file.PathUtils;

/** What {@code ./dev bench api} runs: two nodes in this JVM, each with its own Postgres, which are asked in turn. */
public final class Benchmark {
    private static final int WARM_UP = 600;
    private static final int CALLS = 500;
    private static final int LOGINS = 15;

    /** What is left for noise, and for an index that is one level deeper. */
    private static final double AS_FAST = 1.25;

    /** Addresses in no order, spread over 20 domains, and each with a home. */
    private static final String FILL = """
            with added as (
                insert into session.account (email, app_name, password_hash, admin)
                select md5(i::text) || '@d' || i % 20 || '.example.com', 'Blynk', 'none', false from generate_series(1, $1) i
                returning id)
            insert into routing.placement (account, node, term, epoch, region)
            select added.id, n.id, term, 1, region from added, routing.node n""";

    private static final Random RANDOM = new Random(1);

    private Benchmark() {}

    public static void main(String[] arguments) throws Exception {
        Path folder = Files.createTempDirectory("pinrelay-bench");
        boolean met = true;
        try (Node small = start(folder, 10_000);
                Node large = start(folder, 100_000)) {
            Api first = Api.anonymous(endpointOf(small));
            System.out.printf(
                    "A node's first request, which sets the API up: %.0f ms%n",
                    millisOf(() -> first.get("/me").refused(401)));
            List<Api> admins = List.of(logIn(endpointOf(small)), logIn(endpointOf(large)));

            System.out.printf("%-40s %10s %10s%n", "Median, in ms, at this many accounts", "10,000", "100,000");
            for (var list : lists().entrySet()) {
                double[] medians = time(list.getKey(), admins, WARM_UP, CALLS, admin -> {
                    Api.Answer page =
                            admin.get("/users?limit=100" + list.getValue().get());
                    assertThat(page.text()).contains("\"next\":\"");
                });
                met &= medians[1] <= medians[0] * AS_FAST;
            }
            time("GET /me", admins, WARM_UP, CALLS, admin -> admin.get("/me").ok());
            time("A login", admins, LOGINS, LOGINS, admin -> logIn(admin.endpoint()));
        } finally {
            PathUtils.deleteDirectory(folder);
        }
        System.out.println(met ? "The list is as fast at both sizes." : "MISSED: the list is slower at 100,000.");
        System.exit(met ? 0 : 1);
    }

    /** The queries, each of which fills its page at both sizes. */
    private static Map<String, Supplier<String>> lists() {
        Map<String, Supplier<String>> lists = new LinkedHashMap<>();
        lists.put("The first 100 users", () -> "");
        lists.put("100 users from the last eighth", () -> "&after=" + keyOf("e" + RANDOM.nextInt(10)));
        lists.put("100 by the start of their address", () -> "&search=" + RANDOM.nextInt(10));
        lists.put(
                "100 by their domain, from half-way",
                () -> "&search=@d" + RANDOM.nextInt(20) + ".example.com&after=" + keyOf("8"));
        return lists;
    }

    private static double[] time(String what, List<Api> admins, int warmUp, int calls, Consumer<Api> call) {
        List<List<Double>> times = List.of(new ArrayList<>(), new ArrayList<>());
        for (int i = 0; i < 2 * (warmUp + calls); i++) {
            Api admin = admins.get(i % 2);
            times.get(i % 2).add(millisOf(() -> call.accept(admin)));
        }
        double[] medians = times.stream()
                .mapToDouble(all -> all.stream().skip(warmUp).sorted().toList().get(calls / 2))
                .toArray();
        System.out.printf("%-40s %10.2f %10.2f%n", what, medians[0], medians[1]);
        return medians;
    }

    private static Node start(Path folder, int accounts) {
        Settings settings = Settings.of(Map.of(
                "PINRELAY_DATA_DIR", folder.resolve("with-" + accounts).toString(),
                "PINRELAY_BIND", "127.0.0.1",
                "PINRELAY_PORTS", "0",
                "PINRELAY_TLS_PORTS", "0",
                "PINRELAY_ADMIN_PASSWORD", Api.PASSWORD));
        Node node = Node.start(settings, InstantSource.system());
        Vertx vertx = Foundation.newVertx();
        Database database = new Database(vertx, node.database().connectOptions(), 1, Duration.ofMinutes(1));
        database.query(FILL, Tuple.of(accounts)).await();
        database.query("analyze", Tuple.tuple()).await();
        vertx.close().await();
        return node;
    }

    private static Endpoint endpointOf(Node node) {
        return new Endpoint("127.0.0.1", node.plainPort(), node.tlsPort());
    }

    private static Api logIn(Endpoint endpoint) {
        return Api.login(endpoint, Api.ADMIN, Api.PASSWORD);
    }

    private static String keyOf(String email) {
        return HexFormat.of().formatHex(email.getBytes(StandardCharsets.UTF_8));
    }

    private static double millisOf(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }
}
