package io.pinrelay.cluster;

import static io.pinrelay.cluster.rig.Waiting.eventually;
import static io.pinrelay.cluster.scenario.GeoDns.AMERICA;
import static io.pinrelay.cluster.scenario.GeoDns.ASIA;
import static io.pinrelay.cluster.scenario.GeoDns.ENTRY;
import static io.pinrelay.cluster.scenario.GeoDns.EUROPE;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.cluster.rig.CityDatabase;
import io.pinrelay.cluster.rig.Gdnsd;
import io.pinrelay.node.tls.SelfSigned;
import io.pinrelay.routing.NodeSummary;
import io.pinrelay.routing.dns.DnsMap;
import io.pinrelay.routing.dns.DnsPlan;
import io.pinrelay.routing.dns.GdnsdFolder;
import io.pinrelay.routing.rules.NodeState;
import io.pinrelay.testkit.FreePorts;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a real gdnsd makes of the files. Each node is a server on loopback that answers {@code /readyz} and no more. */
class GdnsdTest {
    private static final String EU1 = "127.0.0.21";
    private static final String EU2 = "127.0.0.22";
    private static final String EU3 = "127.0.0.23";
    private static final String US = "127.0.0.24";
    private static final String AP = "127.0.0.25";
    private static final String ELSEWHERE = "10.0.0.0/24";
    private static final String WORLD = """
            region us 38.9 -77.0
            region eu 50.1 8.7
            region ap 1.3 103.9
            network eu %s 2001:db8::/32
            network us %s
            network ap %s
            """.formatted(EUROPE, AMERICA, ASIA);

    private final Vertx vertx = Vertx.vertx();
    private final int port = FreePorts.take(1);
    private final HttpServerOptions options = new HttpServerOptions();
    private final List<NodeSummary> nodes = new ArrayList<>();
    private final StringBuilder map = new StringBuilder("nameserver ns1.example.net\nnameserver ns2.example.net\n");
    private final Set<String> notReady = ConcurrentHashMap.newKeySet();
    private Gdnsd gdnsd;

    @BeforeEach
    void install() throws IOException {
        gdnsd = new Gdnsd();
    }

    @AfterEach
    void stop() throws IOException {
        gdnsd.close();
        vertx.close().await();
    }

    @Test
    void theReadyNodesOfTheNearestRegionShareTheEntryName() throws IOException {
        threeRegions();
        serve();
        assertThat(gdnsd.ask(ENTRY, "A", EUROPE))
                .isEqualTo(new Gdnsd.Answer(List.of(EU1, EU2, EU3), Duration.ofSeconds(60)));
        assertThat(gdnsd.addresses(ENTRY, "2001:db8:1::/48")).containsExactly(EU1, EU2, EU3);
        assertThat(gdnsd.addresses(ENTRY, ASIA)).containsExactly(AP);
        assertThat(gdnsd.addresses(ENTRY, ELSEWHERE)).containsExactly(US);

        serveWithout(EU1, EU2);
        assertThat(gdnsd.ask(ENTRY, "A", EUROPE)).isEqualTo(new Gdnsd.Answer(List.of(EU3), Duration.ofSeconds(60)));

        serveWithout(US, AP);
        assertThat(gdnsd.addresses(ENTRY, ASIA)).containsExactly(EU1, EU2, EU3);
    }

    @Test
    void aNodesNameFailsOverToItsRegionAndThenByDistanceFromIt() throws IOException {
        threeRegions();
        String name = "eu1." + ENTRY;
        serve();
        assertThat(gdnsd.ask(name, "A", ASIA)).isEqualTo(new Gdnsd.Answer(List.of(EU1), Duration.ofSeconds(60)));
        serveWithout(EU1);
        assertThat(gdnsd.addresses(name, ASIA)).containsExactly(EU2, EU3);
        serveWithout(EU1, EU2, EU3);
        assertThat(gdnsd.addresses(name, ASIA)).containsExactly(US);
        serveWithout(EU1, EU2, EU3, US);
        assertThat(gdnsd.addresses(name, EUROPE)).containsExactly(AP);
    }

    @Test
    void withNoNodeReadyTheAnswersAreTheUsualOnes() throws IOException {
        threeRegions();
        serveWithout(EU1, EU2, EU3, US, AP);
        assertThat(gdnsd.addresses(ENTRY, ASIA)).containsExactly(AP);
        assertThat(gdnsd.addresses("eu2." + ENTRY, ASIA)).containsExactly(EU2);
    }

    @Test
    void namesThatNoNodeHasAnyMoreLeadToTheNearest() throws IOException {
        threeRegions();
        node("deep", "us", "a.west." + ENTRY, "127.0.0.26");
        nodes.add(new NodeSummary("gone", "sa", NodeState.DOWN, true, null, "sa.example.org", port, 0, 0, 0));
        map.append("nameserver ns." + ENTRY + " 127.0.0.53 ::1\n");
        serve();
        // Its data folder has been started under another public host.
        nodes.remove(nodes.size() - 1);
        serve();

        for (String name : List.of("old." + ENTRY, "b.west." + ENTRY, "west." + ENTRY, "sa.example.org")) {
            assertThat(gdnsd.addresses(name, ASIA)).as(name).containsExactly(AP);
        }
        assertThat(gdnsd.addresses("ns." + ENTRY, ASIA)).containsExactly("127.0.0.53");
        assertThat(gdnsd.ask("sa.example.org", "NS", ASIA).data())
                .containsExactly("ns." + ENTRY + ".", "ns1.example.net.", "ns2.example.net.");
    }

    @Test
    void aNameOutsideTheEntrysZoneFailsOverInAZoneOfItsOwn() throws IOException {
        node("a", "default", "a.example.org", EU1);
        node("b", "default", null, EU2);
        serve();
        assertThat(gdnsd.addresses("a.example.org", ASIA)).containsExactly(EU1);
        assertThat(gdnsd.addresses(ENTRY, ASIA)).containsExactly(EU1, EU2);
        serveWithout(EU1);
        assertThat(gdnsd.addresses("a.example.org", ASIA)).containsExactly(EU2);
    }

    @Test
    void nodesWithOnlyTlsAreAskedOverTls() throws IOException {
        options.setSsl(true).setKeyCertOptions(SelfSigned.create(List.of(ENTRY)).options());
        threeRegions();
        serveWithout(EU1, US);
        // This JVM's first handshakes may take longer than gdnsd's first check waits.
        eventually(() -> assertThat(gdnsd.addresses(ENTRY, AMERICA)).containsExactly(EU2, EU3));
    }

    @Test
    void aGeoIpDatabasePlacesTheNetworksThatTheMapDoesNot() throws IOException {
        Path database = gdnsd.folder().resolve("a \"city\" database");
        Files.write(database, CityDatabase.of(35.7, 139.7, 48.9, 2.4));
        threeRegions();
        node("sa", "sa", null, "127.0.0.26");
        map.append("region sa -23.5 -46.6\ngeoip '" + database + "'\n");
        String inTokyo = "100.64.0.0/24";
        String inParis = "198.18.0.0/24";

        serve();
        assertThat(gdnsd.addresses(ENTRY, inTokyo)).containsExactly(AP);
        assertThat(gdnsd.addresses(ENTRY, inParis)).containsExactly(EU1, EU2, EU3);
        assertThat(gdnsd.addresses(ENTRY, AMERICA)).containsExactly(US);
        serveWithout(EU1, EU2, EU3, US, AP);
        assertThat(gdnsd.addresses(ENTRY, inTokyo)).as("the fourth choice").containsExactly("127.0.0.26");
    }

    @Test
    void theNamesOfRegionsAndNodesStayText() throws IOException {
        String odd = "São Paulo/2 } => $include{x} ; # \\ %y!\"";
        node(odd, odd, "a." + ENTRY, EU1);
        node("up_thresh", "service_types", "b." + ENTRY, US);
        map.append("region service_types 0 0\n").append("region '%s' 1 1\nnetwork '%s' %s\n".formatted(odd, odd, ASIA));
        serve();
        assertThat(gdnsd.addresses(ENTRY, ASIA)).containsExactly(EU1);
        assertThat(gdnsd.addresses(ENTRY, EUROPE)).containsExactly(US);
    }

    /** Loopback has one IPv6 address at most, so this folder is only read. */
    @Test
    void aNewFolderIsCompleteAndTakesIpv6(@TempDir Path folder) throws IOException {
        nodes.add(new NodeSummary("a", "eu", NodeState.UP, false, null, "a." + ENTRY, 0, port, 0, 0));
        map.append("node a 127.0.0.21 ::1\n");
        write(folder);
        Gdnsd.checkconf(folder);
        assertThat(folder.resolve("pinrelay.conf"))
                .content()
                .contains("ready6, 1 => ::1", "https://[%%ITEM%%]:" + port + "/readyz");
    }

    private void threeRegions() {
        map.append(WORLD);
        node("eu1", "eu", "eu1." + ENTRY, EU1);
        node("eu2", "eu", "eu2." + ENTRY, EU2);
        node("eu3", "eu", null, EU3);
        node("us", "us", "us." + ENTRY, US);
        node("ap", "ap", "ap." + ENTRY, AP);
    }

    private void node(String name, String region, String host, String address) {
        boolean tls = options.isSsl();
        nodes.add(new NodeSummary(name, region, NodeState.UP, false, null, host, tls ? 0 : port, tls ? port : 0, 0, 0));
        map.append("node '%s' %s\n".formatted(name, address));
        vertx.createHttpServer(options)
                .requestHandler(request -> request.response()
                        .setStatusCode(request.path().equals("/readyz") && !notReady.contains(address) ? 200 : 503)
                        .end())
                .listen(port, address)
                .await();
    }

    private void serve() throws IOException {
        serveWithout();
    }

    private void serveWithout(String... addresses) throws IOException {
        notReady.clear();
        notReady.addAll(List.of(addresses));
        write(gdnsd.folder());
        gdnsd.restart();
    }

    private void write(Path path) throws IOException {
        var folder = new GdnsdFolder(path);
        folder.write(new DnsPlan(ENTRY, new DnsMap("map", map.toString()), nodes, folder.ownZones()));
    }
}
