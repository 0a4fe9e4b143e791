package io.pinrelay.node.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.backup.Manifest.Column;
import io.pinrelay.node.backup.Manifest.Name;
import io.pinrelay.node.backup.Manifest.Rows;
import io.pinrelay.node.backup.Manifest.Table;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchiveTest {
    private static final byte[] ROWS = "1\n22\n333\n".getBytes(StandardCharsets.UTF_8);
    private static final Table TABLE =
            new Table(new Name("node", "numbers"), List.of(new Column("n", "integer")), List.of(), null);
    private static final Manifest MANIFEST =
            new Manifest("2027-01-01T00:00:00Z", Map.of("node", "1"), List.of(new Rows(TABLE, "rows", 3)), List.of());

    private Path file;
    private byte[] whole;

    @BeforeEach
    void write(@TempDir Path folder) throws IOException {
        file = folder.resolve("relay.backup");
        var bytes = new ByteArrayOutputStream();
        var archive = new ArchiveWriter(bytes);
        archive.begin("rows").write(ROWS);
        archive.finish(MANIFEST);
        whole = bytes.toByteArray();
        Files.write(file, whole);
    }

    @Test
    void cutShortAnywhereItIsRefused() throws IOException {
        for (int length = 0; length < whole.length; length++) {
            Files.write(file, Arrays.copyOf(whole, length));
            expectRefusal(length == 0 ? "is empty" : length < 45 ? "is not a Pinrelay backup" : "is cut short");
        }
    }

    /** Some bytes of a ZIP, such as its dates, mean nothing here. */
    @Test
    void withAnyByteChangedItIsRefusedAsDamagedOrReadsTheSame() throws IOException {
        int refused = 0;
        for (int at = 0; at < whole.length; at++) {
            for (int bits : new int[] {0x01, 0x80, 0xFF}) {
                byte[] damaged = whole.clone();
                damaged[at] ^= (byte) bits;
                Files.write(file, damaged);
                try (Archive archive = Archive.open(file)) {
                    assertThat(archive.manifest()).isEqualTo(MANIFEST);
                    assertThat(archive.read("rows").readAllBytes()).isEqualTo(ROWS);
                } catch (StartFailure refusal) {
                    assertThat(refusal).as("byte %d", at).hasMessageContaining("damaged");
                    refused++;
                }
            }
        }
        assertThat(refused).isGreaterThan(whole.length);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (?s).*                     | null
            "contents"\\s*:\\s*\\[     | "contents":[null,
            "entry"\\s*:\\s*"rows"      | "entry":null
            "node"\\s*:\\s*"1"          | "node":null
            """)
    void aManifestWithAHoleIsRefused(String part, String hole) throws IOException {
        Zips.replace(file, Archive.MANIFEST, part, hole);
        expectRefusal("is damaged");
    }

    @Test
    void aNewerFormatIsRefused() throws IOException {
        Zips.replace(file, Archive.SIGNATURE, "1", "2");
        expectRefusal("was written by a newer release");
    }

    @Test
    void otherFilesAreRefusedAsWhatTheyAre() throws IOException {
        Files.writeString(file, "-- PostgreSQL database dump\n".repeat(10));
        expectRefusal("is not a Pinrelay backup");
        try (var zip = new ZipOutputStream(Files.newOutputStream(file))) {
            zip.putNextEntry(new ZipEntry("pinrelay-backup-of-monday"));
            zip.write(whole);
        }
        expectRefusal("is not a Pinrelay backup");
        Files.delete(file);
        expectRefusal("no such file");
        Files.createDirectory(file);
        expectRefusal("is not a regular file");
    }

    private void expectRefusal(String cause) {
        assertThatThrownBy(() -> Archive.open(file))
                .isInstanceOf(StartFailure.class)
                .hasMessageContainingAll(file.toString(), cause);
    }
}
