package io.pinrelay.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.node.storage.DatabaseUrl;
import java.sql.SQLException;
import java.util.Base64;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;

/**
 * Puts users straight into Postgres, for tests that are not about registering. A stored hash names its own cost, and
 * theirs has the least that Argon2 allows, so a node checks it as any other but at once.
 */
public final class QuickUsers {
    private static final String ADD =
            "insert into session.account (email, app_name, password_hash, admin) values (?, 'Blynk', ?, false)";
    private static final int MEMORY_KIB = 8;
    private static final byte[] SALT = "the salt of tests".getBytes(UTF_8);

    private QuickUsers() {}

    public static void add(DatabaseUrl database, Credentials user) {
        try (var connection = database.connect();
                var statement = connection.prepareStatement(ADD)) {
            statement.setString(1, user.email());
            statement.setString(2, hashOf(user.hash()));
            statement.execute();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String hashOf(String digest) {
        var argon2 = new Argon2BytesGenerator();
        argon2.init(new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                .withMemoryAsKB(MEMORY_KIB)
                .withIterations(1)
                .withSalt(SALT)
                .build());
        byte[] hash = new byte[32];
        argon2.generateBytes(digest.getBytes(UTF_8), hash);
        Base64.Encoder base64 = Base64.getEncoder().withoutPadding();
        return "$argon2id$v=19$m=%d,t=1,p=1$%s$%s"
                .formatted(MEMORY_KIB, base64.encodeToString(SALT), base64.encodeToString(hash));
    }
}
