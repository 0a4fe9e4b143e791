package io.pinrelay.session.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.buffer.Buffer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/** Makes a download's bytes from its text, piece by piece. One thread at a time may use it. */
final class Packing {
    private interface Format {
        OutputStream onto(OutputStream bytes) throws IOException;
    }

    final CharSequence type;

    /** Null if it is no file to be saved. */
    final @Nullable String fileName;

    private final Format format;
    private final ByteArrayOutputStream packed = new ByteArrayOutputStream();
    private @Nullable OutputStream stream;

    private Packing(CharSequence type, @Nullable String fileName, Format format) {
        this.type = type;
        this.fileName = fileName;
        this.format = format;
    }

    static Packing json() {
        return new Packing(Reply.JSON, null, bytes -> bytes);
    }

    static Packing gzip(String name) {
        return new Packing("application/x-gzip", name + ".gz", GZIPOutputStream::new);
    }

    static Packing zip(String name, String extension) {
        return new Packing("application/zip", name + ".zip", bytes -> {
            ZipOutputStream zip = new ZipOutputStream(bytes);
            zip.putNextEntry(new ZipEntry(name + extension));
            return zip;
        });
    }

    /** Gives the bytes that are ready, which may be none. */
    Buffer add(String text) throws IOException {
        if (stream == null) {
            stream = format.onto(packed);
        }
        stream.write(text.getBytes(UTF_8));
        return take();
    }

    /** Gives the last bytes, and frees the compressor. */
    Buffer finish() throws IOException {
        if (stream != null) {
            stream.close();
        }
        return take();
    }

    private Buffer take() {
        Buffer ready = Buffer.buffer(packed.toByteArray());
        packed.reset();
        return ready;
    }
}
