package io.pinrelay.node.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.commons.io.FileUtils;

/** Makes files and folders that only their owner can read, and that are whole or absent after a power cut. */
final class PrivateFiles {
    /** Fills a folder, and syncs what it writes. */
    interface Filler {
        void fill(Path folder) throws IOException;
    }

    private PrivateFiles() {}

    static void restrict(Path folder) throws IOException {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    }

    /** The file's text, which is the given one if there was no such file. */
    static String readOrCreate(Path file, String text) throws IOException {
        if (Files.notExists(file)) {
            try (DraftFile draft = new DraftFile(file)) {
                draft.stream().write((text + "\n").getBytes(UTF_8));
                draft.publish();
            }
        }
        return Files.readString(file).strip();
    }

    static void fillOnce(Path folder, Filler filler) throws IOException {
        if (Files.exists(folder)) {
            return;
        }
        // A program that a killed node left behind may still be writing to an old draft, so none is used again.
        Path draft = Files.createTempDirectory(folder.getParent(), draftPrefix(folder));
        try {
            filler.fill(draft);
            publish(draft, folder);
        } finally {
            deleteDrafts(folder);
        }
    }

    private static void deleteDrafts(Path folder) throws IOException {
        try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder.getParent(), draftPrefix(folder) + "*")) {
            for (Path draft : drafts) {
                FileUtils.deleteQuietly(draft.toFile());
            }
        }
    }

    static String draftPrefix(Path target) {
        return target.getFileName() + ".draft-";
    }

    static void publish(Path draft, Path target) throws IOException {
        Files.move(draft, target, ATOMIC_MOVE);
        try (FileChannel parent = FileChannel.open(target.getParent())) {
            parent.force(true);
        }
    }
}
