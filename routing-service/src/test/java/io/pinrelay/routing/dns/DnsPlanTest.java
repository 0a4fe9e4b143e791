package io.pinrelay.routing.dns;

import static io.pinrelay.routing.rules.NodeState.DOWN;
import static io.pinrelay.routing.rules.NodeState.UP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.core.StartFailure;
import io.pinrelay.routing.NodeSummary;
import io.pinrelay.routing.rules.NodeState;
import java.util.List;
import org.junit.jupiter.api.Test;

class DnsPlanTest {
    private static final String ENTRY = "relay.example.com";
    private static final String ONLY_A = "nameserver ns.example.com\nnode a 192.0.2.1\n";
    private static final NodeSummary A = node("a", "eu", UP, "a." + ENTRY, 8080);

    @Test
    void anEmptyMapIsToldAllThatItLacks() {
        assertThatThrownBy(() -> plan("", A, node("b 2", "us", UP, null, 8080)))
                .hasMessage("map: add the line: nameserver NAME; add the line: node a ADDRESS;"
                        + " add the line: node \"b 2\" ADDRESS; add the line: region eu LATITUDE LONGITUDE;"
                        + " add the line: region us LATITUDE LONGITUDE; say where clients are, with the line:"
                        + " geoip FILE, or lines like: network REGION ADDRESS/BITS");
    }

    @Test
    void namesThatTheClusterDoesNotHaveAreMistakes() {
        assertRefused(ONLY_A + "node c 192.0.2.3", "the cluster has no node c", A);
        assertRefused(ONLY_A + "network ue 192.0.2.0/24", "is in region ue", A);
        assertRefused("nameserver ns.example.com\nnode a none", "no node has an address", A);
    }

    @Test
    void nodesMustBeAbleToStandInForEachOther() {
        assertRefused(
                ONLY_A + "node b 192.0.2.2",
                "the same PUBLIC_PORTS, but a has 8080,none, b has 80,none",
                A,
                node("b", "eu", UP, null, 80));
        assertRefused(
                ONLY_A + "node b 192.0.2.2 2001:db8::2",
                "a has IPv4, b has IPv4 and IPv6",
                A,
                node("b", "eu", UP, null, 8080));
        assertRefused(ONLY_A, "needs a port", node("a", "eu", UP, null, 0));
        assertRefused(ONLY_A, "is not a domain name", node("a", "eu", UP, "192.0.2.1", 8080));
    }

    @Test
    void aNameServerInTheZoneNeedsAFixedAddress() {
        assertRefused(ONLY_A + "nameserver ns." + ENTRY, "add its address", A);
        assertRefused(ONLY_A + "nameserver a." + ENTRY + " 192.0.2.1", "a name of its own", A);
    }

    @Test
    void aNodeThatIsDownKeepsItsPlaceUntilItsLineGoes() {
        NodeSummary b = node("b", "eu", DOWN, "b.example.org", 8080);
        assertThat(plan(ONLY_A + "node b 192.0.2.2", A, b).owners("b.example.org"))
                .containsExactly(b);

        DnsPlan without = plan(ONLY_A, A, b);
        assertThat(without.nodesIn("eu")).containsExactly(A);
        assertThat(without.owners("b.example.org")).isEmpty();
        assertThat(without.zones()).containsExactly(ENTRY, "b.example.org");
    }

    @Test
    void aNodeCanStayOutOfDns() {
        assertThat(plan(ONLY_A + "node b none", A, node("b", "lab", UP, null, 80))
                        .regions())
                .containsExactly("eu");
    }

    @Test
    void distanceGoesRoundTheGlobe() {
        String map = ONLY_A + """
                node b 192.0.2.2
                node c 192.0.2.3
                region tokyo 35.7 139.7
                region eu 50.1 8.7
                region oregon 45.5 -122.7
                geoip city.mmdb
                """;
        DnsPlan plan = plan(map, A, node("b", "oregon", UP, null, 8080), node("c", "tokyo", UP, null, 8080));
        assertThat(plan.regions()).containsExactly("tokyo", "oregon", "eu");
    }

    static DnsPlan plan(String map, NodeSummary... nodes) {
        return new DnsPlan(ENTRY, new DnsMap("map", map), List.of(nodes), List.of());
    }

    static NodeSummary node(String name, String region, NodeState state, String host, int port) {
        return new NodeSummary(name, region, state, state == DOWN, null, host, port, 0, 0, 0);
    }

    private static void assertRefused(String map, String complaint, NodeSummary... nodes) {
        assertThatThrownBy(() -> plan(map, nodes))
                .isInstanceOf(StartFailure.class)
                .hasMessageContaining(complaint);
    }
}
