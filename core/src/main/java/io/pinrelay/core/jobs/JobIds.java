package io.pinrelay.core.jobs;

import java.security.SecureRandom;
import java.util.HexFormat;

/** Ids in the form of Sidekiq's. */
public final class JobIds {
    private static final SecureRandom RANDOM = new SecureRandom();

    private JobIds() {}

    public static String next() {
        byte[] id = new byte[12];
        RANDOM.nextBytes(id);
        return HexFormat.of().formatHex(id);
    }
}
