package io.pinrelay.node.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes what {@link Archive} reads. Until {@link #finish}, it is no ZIP file. */
final class ArchiveWriter {
    private static final int BUFFER = 1 << 16;

    private final ZipOutputStream zip;
    private final OutputStream buffered;

    ArchiveWriter(OutputStream file) throws IOException {
        zip = new ZipOutputStream(new BufferedOutputStream(file, BUFFER));
        zip.setLevel(Deflater.BEST_SPEED);
        buffered = new BufferedOutputStream(zip, BUFFER);
        begin(Archive.SIGNATURE).write((Archive.FORMAT + "\n").getBytes(UTF_8));
    }

    /** Ends the entry before. */
    OutputStream begin(String entry) throws IOException {
        buffered.flush();
        zip.putNextEntry(new ZipEntry(entry));
        return buffered;
    }

    void finish(Manifest manifest) throws IOException {
        begin(Archive.MANIFEST).write(Archive.JSON.writeValueAsBytes(manifest));
        buffered.flush();
        zip.close();
    }
}
