package io.pinrelay.routing.dns;

import static io.pinrelay.routing.dns.DnsPlanTest.node;
import static io.pinrelay.routing.rules.NodeState.UP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.core.StartFailure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GdnsdFolderTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "config",
                "pinrelay.conf",
                "zones/relay.example.com",
                "zones/Example.com.",
                "zones/x.relay.example.com"
            })
    void someoneElsesFileStopsItBeforeAnythingIsWritten(String name) throws IOException {
        Files.createDirectories(folder.resolve("zones"));
        Files.writeString(folder.resolve(name), "# $include{pinrelay.conf}\n");

        assertThatThrownBy(() -> write("relay.example.com", "192.0.2.1"))
                .isInstanceOf(StartFailure.class)
                .hasMessageContaining(name);

        assertThat(files()).containsExactly(name);
        assertThat(folder.resolve(name)).hasContent("# $include{pinrelay.conf}");
    }

    @Test
    void theOperatorsConfigAndOtherZonesStay() throws IOException {
        write("relay.example.com", "192.0.2.1");
        String config = "options => { listen => 192.0.2.53 }\n$include{ \"pinrelay.conf\" }";
        Files.writeString(folder.resolve("config"), config);
        Files.writeString(folder.resolve("zones/example.org"), "; mine");

        assertThat(write("relay.example.com", "192.0.2.1")).isFalse();
        assertThat(write("relay.example.com", "192.0.2.2")).isTrue();

        assertThat(files()).containsExactly("config", "pinrelay.conf", "zones/example.org", "zones/relay.example.com");
        assertThat(folder.resolve("config")).hasContent(config);
        assertThat(folder.resolve("zones/example.org")).hasContent("; mine");
    }

    @Test
    void aReaderOfTheOldFileGetsAllOfIt() throws IOException {
        write("relay.example.com", "192.0.2.1");
        Path file = folder.resolve("pinrelay.conf");
        byte[] before = Files.readAllBytes(file);
        try (InputStream reader = Files.newInputStream(file)) {
            write("relay.example.com", "192.0.2.2");
            assertThat(reader.readAllBytes()).isEqualTo(before);
        }
        assertThat(file).content().contains("192.0.2.2");
    }

    @Test
    void aFormerZoneStaysUntilAnotherHoldsItsName() throws IOException {
        write("old.example.com", "192.0.2.1");
        write("new.example.com", "192.0.2.1");
        assertThat(files()).contains("zones/old.example.com", "zones/new.example.com");

        write("example.com", "192.0.2.1");
        assertThat(files()).containsExactly("config", "pinrelay.conf", "zones/example.com");
        assertThat(folder.resolve("zones/example.com")).content().contains("*.example.com. 60/60 DYNA");
    }

    private boolean write(String entry, String address) throws IOException {
        var gdnsd = new GdnsdFolder(folder);
        var map = new DnsMap("map", "nameserver ns.example.net\nnode a " + address);
        return gdnsd.write(new DnsPlan(entry, map, List.of(node("a", "eu", UP, null, 8080)), gdnsd.ownZones()));
    }

    private List<String> files() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }
}
