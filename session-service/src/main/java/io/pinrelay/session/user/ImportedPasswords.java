package io.pinrelay.session.user;

import io.pinrelay.core.storage.Database;
import io.vertx.sqlclient.Tuple;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;

/** Hashes the passwords of imported accounts, on every core. It is the slow part, so the accounts are stored before it. */
public final class ImportedPasswords {
    /** The hash of an account that has no password. */
    public static final String NONE = "";

    /** The hash of an account whose password an import has yet to store. */
    public static final String PENDING = "pending";

    /** A hash takes 19 MiB, and leaves as much garbage. */
    private static final long HEAP_PER_THREAD = 64L << 20;

    /** A password that has been set here meanwhile stays. */
    private static final String STORE = """
            with changed as (
                update session.account set password_hash = $3 where id = $1 and password_hash = $2 returning id)
            update session.imported set password_mark = sha256(convert_to($3, 'UTF8')), password_saved_at = $4
            from changed where account = changed.id""";

    /**
     * A password as the legacy server had it at some time.
     *
     * @param replaces the hash that an import has left in the account
     */
    public record Wanted(long account, String digest, long savedAt, String replaces) {
        @Override
        public String toString() {
            return "the password of account " + account;
        }
    }

    private ImportedPasswords() {}

    /** Blocks. After each password it tells how many are stored, and an exception from there ends the work. */
    public static void store(Database database, List<Wanted> passwords, IntConsumer progress) {
        Runtime machine = Runtime.getRuntime();
        ExecutorService threads = Executors.newFixedThreadPool(
                Math.clamp(machine.maxMemory() / HEAP_PER_THREAD, 1, machine.availableProcessors()));
        try {
            List<CompletableFuture<String>> hashes = passwords.stream()
                    .map(wanted -> CompletableFuture.supplyAsync(() -> hash(wanted), threads))
                    .toList();
            for (int i = 0; i < passwords.size(); i++) {
                Wanted wanted = passwords.get(i);
                String hash = hashes.get(i).join();
                database.query(STORE, Tuple.of(wanted.account(), wanted.replaces(), hash, wanted.savedAt()))
                        .await();
                progress.accept(i + 1);
            }
        } finally {
            threads.shutdownNow();
        }
    }

    /** Whether this is a hash of that password. Slow, and on the caller's thread. */
    public static boolean matches(String digest, String hash) {
        return !hash.equals(NONE) && !hash.equals(PENDING) && Passwords.matches(digest, hash);
    }

    /** A new hash of the same password would log its user out. */
    private static String hash(Wanted wanted) {
        return matches(wanted.digest(), wanted.replaces()) ? wanted.replaces() : Passwords.hashNow(wanted.digest());
    }
}
