package io.pinrelay.core.model;

import java.security.SecureRandom;
import java.util.Base64;

/** The secrets by which devices and guests log in. */
final class Tokens {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Tokens() {}

    /** 32 characters, as firmware expects. */
    static String next() {
        byte[] secret = new byte[24];
        RANDOM.nextBytes(secret);
        return Base64.getUrlEncoder().encodeToString(secret);
    }
}
