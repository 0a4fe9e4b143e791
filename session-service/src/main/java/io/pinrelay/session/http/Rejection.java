package io.pinrelay.session.http;

import io.pinrelay.core.Trouble;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;

/** A request that gets an error status and a message, which each API wraps in its own way. */
final class Rejection extends RuntimeException {
    private static final Trouble FAILED = new Trouble(DeviceApi.class, "Cannot serve an HTTP request of a device");

    final int status;

    Rejection(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    static Rejection bad(String message) {
        return new Rejection(400, message);
    }

    /** Whatever is not the client's fault is a passing failure, after which it should try again. */
    static Rejection of(Throwable cause) {
        return switch (cause) {
            case Rejection rejection -> rejection;
            case Refusal refusal when refusal.status() == Status.INVALID_TOKEN -> bad("Invalid token.");
            case Refusal refusal ->
                switch (refusal.kind()) {
                    case UNAVAILABLE -> unavailable();
                    case FORBIDDEN -> new Rejection(403, sentence(refusal));
                    case LIMIT -> new Rejection(429, sentence(refusal));
                    default -> bad(sentence(refusal));
                };
            default -> {
                FAILED.report(cause);
                yield unavailable();
            }
        };
    }

    private static Rejection unavailable() {
        return new Rejection(503, "The server cannot answer now. Try again.");
    }

    /** The reasons that all transports share are phrases; those of one API are its exact texts already. */
    private static String sentence(Refusal refusal) {
        String reason = String.valueOf(refusal.getMessage());
        char first = reason.charAt(0);
        return Character.isLowerCase(first) ? Character.toUpperCase(first) + reason.substring(1) + "." : reason;
    }
}
