package io.pinrelay.job;

import io.vertx.core.net.KeyStoreOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A self-signed certificate for the names hook.test and localhost, and for no address. */
final class Certificates {
    private static final String PASSWORD = "password";
    private static final Path STORE = make();

    private Certificates() {}

    /** Serves as the server's key, and as what the client trusts. */
    static KeyStoreOptions store() {
        return new KeyStoreOptions().setType("PKCS12").setPath(STORE.toString()).setPassword(PASSWORD);
    }

    private static Path make() {
        try {
            Path store = Files.createTempDirectory(Path.of("target"), "tls").resolve("store.p12");
            Process keytool = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "keytool")
                                    .toString(),
                            "-genkeypair",
                            "-keyalg",
                            "EC",
                            "-dname",
                            "CN=hook.test",
                            "-ext",
                            "san=dns:hook.test,dns:localhost",
                            "-storepass",
                            PASSWORD,
                            "-keystore",
                            store.toString())
                    .start();
            if (keytool.waitFor() != 0) {
                throw new IOException("keytool failed");
            }
            return store.toAbsolutePath();
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
