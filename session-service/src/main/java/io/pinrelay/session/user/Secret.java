package io.pinrelay.session.user;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinrelay.protocol.Sha256;
import io.vertx.core.buffer.Buffer;
import java.security.SecureRandom;
import java.util.HexFormat;

/** The kinds of row in the table of secrets. Each is 160 random bits, so a fast hash is enough to store it by. */
enum Secret {
    LOGIN("prl_"),
    KEY("prk_"),
    CODE("prc_");

    private static final int BYTES = 20;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** It tells people, and scanners for leaked secrets, what they are looking at. */
    private final String prefix;

    Secret(String prefix) {
        this.prefix = prefix;
    }

    String make() {
        byte[] random = new byte[BYTES];
        RANDOM.nextBytes(random);
        return prefix + HexFormat.of().formatHex(random);
    }

    boolean couldBe(String text) {
        return text.startsWith(prefix) && text.length() == prefix.length() + 2 * BYTES;
    }

    static Buffer hash(String secret) {
        return Buffer.buffer(Sha256.of(secret.getBytes(UTF_8)));
    }
}
