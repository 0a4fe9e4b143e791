package io.pinrelay.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;

/** The SHA-256 of some content. */
final class Hash {
    private final byte[] digest;

    Hash(byte[] content) {
        try {
            digest = MessageDigest.getInstance("SHA-256").digest(content);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    static Hash of(String text) {
        return new Hash(text.getBytes(UTF_8));
    }

    String base64() {
        return Base64.getEncoder().encodeToString(digest);
    }

    /** Enough to tell versions apart. */
    String brief() {
        return HexFormat.of().formatHex(digest, 0, 6);
    }
}
