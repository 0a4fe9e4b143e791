package io.pinrelay.core.account;

import io.vertx.core.Future;
import java.net.InetAddress;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Who did what to accounts and to the cluster. */
public interface AuditLog {
    /** The address is where the actor came from: none for the command line. */
    record Entry(
            long id, Instant time, String actor, @Nullable String address, String action, String subject) {}

    Future<Void> add(String actor, @Nullable InetAddress from, String action, String subject);

    /** The newest entries with an id below the given one, newest first. */
    Future<List<Entry>> before(long id, int most);
}
