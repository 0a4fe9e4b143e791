package io.pinrelay.node.legacy;

import io.pinrelay.node.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Why a file of the legacy folder is of no use. The message quotes nothing from it, since it holds secrets. */
final class Unreadable extends Exception {
    private static final int LARGEST_MIB = 32;

    /** Whether it is what a crash of the legacy server leaves. */
    final boolean cutShort;

    Unreadable(String reason) {
        this(reason, false);
    }

    Unreadable(String reason, boolean cutShort) {
        super(reason, null, false, false);
        this.cutShort = cutShort;
    }

    static byte[] bytesOf(Path file) throws Unreadable {
        try {
            if (Files.size(file) > LARGEST_MIB << 20) {
                throw new Unreadable("it is over " + LARGEST_MIB + " MiB");
            }
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new Unreadable(Failures.reason(e));
        }
    }
}
