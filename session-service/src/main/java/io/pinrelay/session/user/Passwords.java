package io.pinrelay.session.user;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator.BlockPool;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator.FixedBlockPool;
import org.bouncycastle.crypto.params.Argon2Parameters;

/**
 * Hashes passwords with Argon2id at OWASP's cost, in the usual PHC text form. It works on one thread of its own, so a
 * flood of logins takes one core and one hash's memory at most.
 */
final class Passwords {
    private static final int MEMORY_KIB = 19 * 1024;
    private static final int PASSES = 2;
    private static final int MAX_WAITING = 128;
    private static final Pattern STORED = Pattern.compile("\\$argon2id\\$v=19\\$m=(\\d+),t=(\\d+),p=1\\$(.+)\\$(.+)");
    private static final Base64.Encoder BASE64 = Base64.getEncoder().withoutPadding();
    private static final SecureRandom RANDOM = new SecureRandom();

    /** Made anew for each hash, its memory would cost the relay a full collection at every third login. */
    private static final ThreadLocal<BlockPool> MEMORY = ThreadLocal.withInitial(() -> new FixedBlockPool(MEMORY_KIB));

    private final Semaphore room = new Semaphore(MAX_WAITING);
    private final WorkerExecutor worker;

    Passwords(Vertx vertx) {
        worker = vertx.createSharedWorkerExecutor("pinrelay-passwords", 1);
    }

    Future<String> hash(String password) {
        return queue(() -> hashNow(password));
    }

    /** Slow, and on the caller's thread. */
    static String hashNow(String password) {
        byte[] salt = new byte[16];
        RANDOM.nextBytes(salt);
        byte[] hash = argon2(password, salt, MEMORY_KIB, PASSES);
        return "$argon2id$v=19$m=" + MEMORY_KIB + ",t=" + PASSES + ",p=1$" + BASE64.encodeToString(salt) + "$"
                + BASE64.encodeToString(hash);
    }

    /** Slow: call it from work that was {@linkplain #queue queued}. */
    static boolean matches(String password, String stored) {
        Matcher parts = STORED.matcher(stored);
        if (!parts.matches()) {
            throw new IllegalStateException("a stored password hash is damaged");
        }
        byte[] salt = Base64.getDecoder().decode(parts.group(3));
        byte[] hash = argon2(password, salt, Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
        return MessageDigest.isEqual(hash, Base64.getDecoder().decode(parts.group(4)));
    }

    <T> Future<T> queue(Callable<T> work) {
        if (!room.tryAcquire()) {
            return Future.failedFuture(new Refusal(Status.QUOTA_EXCEEDED, "too many logins at once"));
        }
        return worker.executeBlocking(work, false).andThen(done -> room.release());
    }

    private static byte[] argon2(String password, byte[] salt, int memoryKib, int passes) {
        Argon2BytesGenerator generator = new Argon2BytesGenerator();
        generator.init(new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                .withVersion(Argon2Parameters.ARGON2_VERSION_13)
                .withMemoryAsKB(memoryKib)
                .withIterations(passes)
                .withSalt(salt)
                .withBlockPool(MEMORY.get())
                .build());
        byte[] hash = new byte[32];
        generator.generateBytes(password.getBytes(UTF_8), hash);
        return hash;
    }
}
