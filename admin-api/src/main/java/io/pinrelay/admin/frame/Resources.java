package io.pinrelay.admin.frame;

import static java.util.Objects.requireNonNull;

import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Files on the class path. Vert.x would first copy them to a temporary folder, which a node does without. */
final class Resources {
    private Resources() {}

    /** Blocks. */
    static Buffer read(String name) {
        try (InputStream file = Resources.class.getResourceAsStream("/" + name)) {
            return Buffer.buffer(requireNonNull(file, name).readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
