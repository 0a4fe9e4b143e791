package io.pinrelay.node.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;

/** Makes backups that this release would not write, with checksums that are right. */
final class Zips {
    private Zips() {}

    static void replace(Path file, String entry, String regex, String replacement) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(file)) {
            String text = Files.readString(zip.getPath(entry), UTF_8);
            assertThat(text).containsPattern(regex);
            Files.writeString(zip.getPath(entry), text.replaceFirst(regex, replacement));
        }
    }
}
