package io.pinrelay.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Locale;

/** What an app sends in place of the password. It works as one, so it is never stored as it is. */
public final class PasswordDigest {
    private PasswordDigest() {}

    public static String of(String email, String password) {
        MessageDigest sha256 = sha256();
        byte[] salt = sha256.digest(email.toLowerCase(Locale.ROOT).getBytes(UTF_8));
        sha256.update(password.getBytes(UTF_8));
        return Base64.getEncoder().encodeToString(sha256.digest(salt));
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
