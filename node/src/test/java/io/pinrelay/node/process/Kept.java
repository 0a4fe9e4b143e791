package io.pinrelay.node.process;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Files that take seconds to make, and that the tests of all JVMs share. */
public final class Kept {
    public interface Maker {
        void write(Path file) throws IOException, InterruptedException;
    }

    private static final Path FOLDER = Path.of("target", "kept").toAbsolutePath();

    /** A file lock keeps other processes out, but not other threads. */
    private static final Map<String, Object> MONITORS = new ConcurrentHashMap<>();

    private Kept() {}

    /** Whoever asks first makes it, and the others wait. */
    public static Path file(String name, Maker maker) {
        Path file = FOLDER.resolve(name);
        synchronized (MONITORS.computeIfAbsent(name, _ -> new Object())) {
            try (var channel =
                            FileChannel.open(Files.createDirectories(FOLDER).resolve(name + ".lock"), CREATE, WRITE);
                    var _ = channel.lock()) {
                if (Files.notExists(file)) {
                    Path draft = FOLDER.resolve(name + ".draft");
                    maker.write(draft);
                    Files.move(draft, file);
                }
                return file;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
