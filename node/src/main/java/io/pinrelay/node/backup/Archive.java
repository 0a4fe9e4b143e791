package io.pinrelay.node.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.pinrelay.core.StartFailure;
import io.pinrelay.node.Failures;
import io.pinrelay.node.backup.Manifest.Rows;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.IOUtils;

/** A backup file: a ZIP of the format's number, each table in the text form of COPY, and the {@link Manifest}. */
public final class Archive implements Closeable {
    /** The name of the first entry, by which even the start of a backup is known. */
    static final String SIGNATURE = "pinrelay-backup";

    static final String MANIFEST = "manifest.json";
    static final int FORMAT = 1;
    static final ObjectMapper JSON = new ObjectMapper()
            .setDefaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES);

    // Where a ZIP has the name of its first entry.
    private static final int FIRST_NAME_LENGTH = 26;
    private static final int FIRST_NAME = 30;

    private final Path file;
    private final ZipFile zip;
    private final Manifest manifest;

    private Archive(Path file, ZipFile zip) throws IOException {
        this.file = file;
        this.zip = zip;
        if (zip.getEntry(SIGNATURE) == null && !beginsAsOne(file)) {
            throw foreign(file);
        }
        if (!IOUtils.toString(() -> read(SIGNATURE), ISO_8859_1).strip().equals(Integer.toString(FORMAT))) {
            throw newer();
        }
        manifest = JSON.readValue(IOUtils.toString(() -> read(MANIFEST), UTF_8), Manifest.class);
        if (manifest == null) {
            throw new IOException("its manifest is empty");
        }
        for (Rows rows : manifest.contents()) {
            try (InputStream text = read(rows.entry())) {
                text.transferTo(OutputStream.nullOutputStream());
            } catch (ZipException | EOFException e) {
                throw new ZipException("the rows of " + rows.table().name() + " do not match their checksum");
            }
        }
    }

    /** Reads all of the file once, and refuses it unless it is whole. */
    public static Archive open(Path file) {
        ZipFile zip = openZip(file);
        try {
            return new Archive(file, zip);
        } catch (IOException e) {
            IOUtils.closeQuietly(zip);
            throw Failures.of(file + " is damaged", e);
        } catch (RuntimeException e) {
            IOUtils.closeQuietly(zip);
            throw e;
        }
    }

    static boolean beginsAsOne(Path file) throws IOException {
        try (InputStream bytes = Files.newInputStream(file)) {
            String start = new String(bytes.readNBytes(FIRST_NAME + SIGNATURE.length()), ISO_8859_1);
            return start.startsWith(SIGNATURE, FIRST_NAME) && start.charAt(FIRST_NAME_LENGTH) == SIGNATURE.length();
        }
    }

    public Manifest manifest() {
        return manifest;
    }

    /** The stream fails at its end if the checksum is wrong, which ZipFile leaves to its callers. */
    InputStream read(String name) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw new IOException("it lacks " + name);
        }
        return new CheckedInputStream(zip.getInputStream(entry), new CRC32()) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = super.read(buffer, offset, length);
                if (count < 0 && getChecksum().getValue() != entry.getCrc()) {
                    throw new ZipException(name + " does not match its checksum");
                }
                return count;
            }
        };
    }

    StartFailure newer() {
        return new StartFailure(file + " was written by a newer release of Pinrelay: restore it with that one");
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    private static ZipFile openZip(Path file) {
        try {
            if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
                throw new StartFailure(file + " is not a regular file");
            }
            boolean begins = beginsAsOne(file);
            try {
                return new ZipFile(file.toFile());
            } catch (ZipException | EOFException e) {
                if (Files.size(file) == 0) {
                    throw new StartFailure(file + " is empty");
                }
                throw begins
                        ? new StartFailure(file + " is cut short or damaged: its table of contents cannot be read")
                        : foreign(file);
            }
        } catch (IOException e) {
            throw Failures.of("cannot read " + file, e);
        }
    }

    private static StartFailure foreign(Path file) {
        return new StartFailure(file + " is not a Pinrelay backup; if it is one packed in another file, unpack it");
    }
}
