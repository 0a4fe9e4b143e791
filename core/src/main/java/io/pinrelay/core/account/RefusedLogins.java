package io.pinrelay.core.account;

import io.pinrelay.core.net.Origin;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.vertx.core.Future;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The logins that the cluster has refused lately, by every transport. Any thread may call it. */
public interface RefusedLogins {
    /** Why a login was refused. The names are stored, and shown by the web API. */
    enum Reason {
        INVALID_TOKEN,
        WRONG_PASSWORD,
        UNKNOWN_USER,
        TOO_MANY_TRIES,
        NOT_ALLOWED,
        MALFORMED,
        UNAVAILABLE;

        /** Goes by the status alone, since a message might quote what the client sent. */
        public static Reason of(Throwable cause) {
            return switch (cause instanceof Refusal refusal ? refusal.status() : Status.SERVER_ERROR) {
                case INVALID_TOKEN -> INVALID_TOKEN;
                case WRONG_PASSWORD -> WRONG_PASSWORD;
                case UNKNOWN_USER -> UNKNOWN_USER;
                case QUOTA_EXCEEDED -> TOO_MANY_TRIES;
                case NOT_ALLOWED, ALREADY_REGISTERED -> NOT_ALLOWED;
                case SERVER_ERROR -> UNAVAILABLE;
                default -> MALFORMED;
            };
        }

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * The refusals that agree in node, address, transport and reason.
     *
     * @param time of the latest
     * @param address null for those that a flood has left no room for
     * @param reason a {@link Reason#label()}, perhaps of a later release
     */
    record Entry(
            long time,
            long firstTime,
            long times,
            String node,
            @Nullable String address,
            String transport,
            String reason) {}

    /**
     * Notes a refusal, in memory that a flood cannot grow. It never blocks.
     *
     * @param transport one of a few fixed names, such as {@code tls}, {@code mqtt/tcp} or {@code http/tls}
     */
    void add(Origin origin, String transport, Reason reason);

    /** The same for a request to one of the HTTP APIs, which have no connection to name their transport. */
    default void addRequest(Origin origin, String api, Reason reason) {
        add(origin, api + (origin.tls() ? "/tls" : "/tcp"), reason);
    }

    /** Newest first. Those of other nodes come two seconds late. */
    Future<List<Entry>> recent(int most);
}
