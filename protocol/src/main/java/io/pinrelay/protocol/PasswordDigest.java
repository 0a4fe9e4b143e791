package io.pinrelay.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Locale;

/** What an app sends in place of the password. It works as one, so it is never stored as it is. */
public final class PasswordDigest {
    private PasswordDigest() {}

    public static String of(String email, String password) {
        byte[] salt = Sha256.of(email.toLowerCase(Locale.ROOT).getBytes(UTF_8));
        return Base64.getEncoder().encodeToString(Sha256.of(password.getBytes(UTF_8), salt));
    }
}
