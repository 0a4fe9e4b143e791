package io.pinrelay.node.backup;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import io.pinrelay.core.StartFailure;
import io.pinrelay.fuzz.Mutations;
import io.pinrelay.testkit.Scratch;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;

/** A backup with damaged bytes, or with a manifest that someone has edited, opens or is refused in a sentence. */
public final class ArchiveFuzz {
    private static final Path SAMPLE = Path.of("src/test/resources/backups/0.1.0.backup");
    private static final Path FILE = Scratch.folder("fuzz").resolve("backup");

    private ArchiveFuzz() {}

    public static void fuzzerTestOneInput(FuzzedDataProvider data) throws IOException {
        byte[] sample = Files.readAllBytes(SAMPLE);
        if (data.consumeBoolean()) {
            Files.write(FILE, Mutations.of(sample, data));
        } else {
            try (FileSystem zip = FileSystems.newFileSystem(Files.write(FILE, sample))) {
                Path manifest = zip.getPath(Archive.MANIFEST);
                Files.writeString(
                        manifest,
                        Archive.JSON
                                .writeValueAsString(
                                        Mutations.of(Archive.JSON.readTree(Files.readString(manifest)), data))
                                .replaceAll("\\p{Cs}", ""));
            }
        }
        try (Archive archive = Archive.open(FILE)) {
            var _ = archive.manifest().rows();
        } catch (StartFailure _) {
            // The command line prints its message.
        }
    }
}
