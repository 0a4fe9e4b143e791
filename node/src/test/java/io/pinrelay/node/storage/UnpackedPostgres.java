package io.pinrelay.node.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.node.process.Kept;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Unpacking Postgres's programs and making a database take seconds, so tests that are not about a first start copy them. */
public final class UnpackedPostgres {
    private UnpackedPostgres() {}

    /** The folder gets no database. */
    public static void copyInto(Path dataFolder) throws IOException {
        copy(dataFolder, PostgresPrograms.VERSION);
    }

    /** The database has no table. */
    public static void copyWithDatabaseInto(Path dataFolder) throws IOException {
        copy(dataFolder, PostgresPrograms.VERSION, "password", "data");
    }

    private static void copy(Path dataFolder, String... parts) throws IOException {
        Path original = Kept.file(
                        "postgres-" + PostgresPrograms.VERSION,
                        made -> EmbeddedPostgres.join(made).close())
                .resolve("postgres");
        DataFolder.create(dataFolder);
        Path folder = Files.createDirectories(dataFolder.resolve("postgres"));
        for (String part : parts) {
            if (Files.notExists(folder.resolve(part))) {
                Process copy =
                        new ProcessBuilder("cp", "-RPp", original.resolve(part).toString(), folder.toString()).start();
                assertThat(copy.onExit().join().exitValue())
                        .as("the status of cp")
                        .isZero();
            }
        }
    }
}
