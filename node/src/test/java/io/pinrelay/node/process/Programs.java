package io.pinrelay.node.process;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Starts programs other than an {@link Installation}'s. */
public final class Programs {
    private Programs() {}

    /** Its output is kept in the folder. */
    public static Program start(ProcessBuilder builder, Path folder) {
        try {
            Path output = Files.createTempFile(folder, "output", ".txt");
            return new Program(
                    builder.redirectErrorStream(true)
                            .redirectOutput(output.toFile())
                            .start(),
                    output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
