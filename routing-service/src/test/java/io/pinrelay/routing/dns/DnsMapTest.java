package io.pinrelay.routing.dns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.netty.util.NetUtil;
import io.pinrelay.core.StartFailure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DnsMapTest {
    @Test
    void readsAMapAsPeopleTypeIt() {
        var map = new DnsMap("map", """
                # Where things are\r
                \r
                NameServer\tNS1.Example.com.  # the first\r
                  node "eu one"\u00A0192.0.2.1, [2001:DB8:0::1]\r
                node hidden None\r
                region 'us#2' 38.9, −77\r
                network eu 192.0.2.0/24,2001:DB8:0::/32;\r
                geoip "/a folder/city.mmdb"
                """);
        assertThat(map.nameServers).containsOnlyKeys("ns1.example.com");
        assertThat(map.nodes.get("eu one")).map(NetUtil::toAddressString).containsExactly("192.0.2.1", "2001:db8::1");
        assertThat(map.nodes.get("hidden")).isEmpty();
        assertThat(map.places).containsExactly(entry("us#2", new Place(38.9, -77)));
        assertThat(map.regionsByNetwork).containsExactly(entry("192.0.2.0/24", "eu"), entry("2001:db8::/32", "eu"));
        assertThat(map.geoIp).isEqualTo("/a folder/city.mmdb");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nodes b 192.0.2.2            | not "nodes"
            node b                       | expected node NAME ADDRESS
            node b 192.0.2.2:8080        | without a port, not "192.0.2.2:8080"
            node b b.example.com         | expected an IP address
            node b 0.0.0.0               | that clients can connect to
            node b 192.0.2.1             | node "a" has 192.0.2.1 already
            node a 192.0.2.2             | "a" is given twice
            node "b 192.0.2.2            | straight quote
            node “b” 192.0.2.2           | straight quote
            region eu 50,1 8,7           | with a decimal point
            region eu 50.1N 8.7E         | with a decimal point
            region ap 103.9 1.3          | a latitude from -90 to 90
            network eu 192.0.2.0         | a network such as
            network eu 192.0.2.0/33      | more bits
            network eu 192.0.2.7/24      | first address
            network eu ::/0 0::0/0       | "::/0" is given twice
            network eu 2002:c000::/24    | give the IPv4 network
            network eu 64:ff9b::/96      | give the IPv4 network
            nameserver ns1               | a whole name
            nameserver 192.0.2.53        | a whole name
            geoip /a folder/city.mmdb    | with quotes
            """)
    void namesTheLineAndTheMistake(String line, String complaint) {
        assertThatThrownBy(() -> new DnsMap("map", "node a 192.0.2.1\n" + line))
                .isInstanceOf(StartFailure.class)
                .hasMessageStartingWith("map line 2: ")
                .hasMessageContaining(complaint);
    }
}
