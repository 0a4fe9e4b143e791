package io.pinrelay.node.legacy;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import io.pinrelay.fuzz.Mutations;
import io.pinrelay.testkit.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A damaged account file is read, or called unreadable. */
public final class AccountFileFuzz {
    private static final Path FILE = Scratch.folder("fuzz").resolve("account");

    private AccountFileFuzz() {}

    public static void fuzzerTestOneInput(FuzzedDataProvider data) throws IOException {
        byte[] bytes = data.consumeBoolean()
                ? Mutations.of(Files.readAllBytes(Mutations.LEGACY_ACCOUNT), data)
                : data.consumeRemainingAsBytes();
        try {
            AccountFile.read(Files.write(FILE, bytes));
        } catch (Unreadable _) {
            // The import names the file, and goes on.
        }
    }
}
