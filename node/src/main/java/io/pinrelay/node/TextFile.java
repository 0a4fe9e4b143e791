package io.pinrelay.node;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Files that people edit. */
public final class TextFile {
    private TextFile() {}

    /** UTF-8, with or without a byte order mark. */
    public static String read(Path file) throws IOException {
        return Files.readString(file).replace("\uFEFF", "");
    }
}
