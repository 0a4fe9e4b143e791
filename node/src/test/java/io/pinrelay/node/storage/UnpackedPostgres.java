package io.pinrelay.node.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Unpacking Postgres's programs takes seconds, so tests that are not about a first start copy them. */
public final class UnpackedPostgres {
    private static final Path KEPT = Path.of("target", "postgres-programs").toAbsolutePath();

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

    private static synchronized Path original() throws IOException {
        Path lock = Files.createDirectories(KEPT).resolve("lock");
        try (var channel = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                var _ = channel.lock()) {
            PostgresPrograms.unpackedIn(KEPT);
        }
        return KEPT.resolve(PostgresPrograms.VERSION);
    }
}
