package io.pinrelay.e2e.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Locale;
import java.util.UUID;

/** An address, and the hash that an app sends in place of the password. */
public record Credentials(String email, String hash) {
    public static Credentials fresh() {
        return of("user-" + UUID.randomUUID() + "@example.com", "a long test password");
    }

    public static Credentials of(String email, String password) {
        try {
            var sha = MessageDigest.getInstance("SHA-256");
            byte[] salt = sha.digest(email.toLowerCase(Locale.ROOT).getBytes(UTF_8));
            sha.update(password.getBytes(UTF_8));
            return new Credentials(email, Base64.getEncoder().encodeToString(sha.digest(salt)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The body of command 1. */
    public String registration() {
        return email + "·" + hash + "·Blynk";
    }

    /** The body of command 2. */
    public String login() {
        return email + "·" + hash + "·Android·2.27.0·Blynk";
    }
}
