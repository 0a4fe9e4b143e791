package io.pinrelay.node.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.node.process.Kept;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Unpacking Postgres's programs takes seconds, so tests that are not about a first start copy them. */
public final class UnpackedPostgres {
    private UnpackedPostgres() {}

    /** The folder gets no database. */
    public static void copyInto(Path dataFolder) throws IOException {
        DataFolder.create(dataFolder);
        Path folder = Files.createDirectories(dataFolder.resolve("postgres"));
        if (Files.notExists(folder.resolve(PostgresPrograms.VERSION))) {
            Process copy = new ProcessBuilder("cp", "-RPp", original().toString(), folder.toString()).start();
            assertThat(copy.onExit().join().exitValue()).as("the status of cp").isZero();
        }
    }

    private static Path original() {
        return Kept.file(
                        "postgres-" + PostgresPrograms.VERSION,
                        folder -> PostgresPrograms.unpackedIn(Files.createDirectories(folder)))
                .resolve(PostgresPrograms.VERSION);
    }
}
