package io.pinrelay.protocol;

/** A request that is answered with a status other than OK. It is the client's fault, so it has no stack trace. */
public final class Refusal extends RuntimeException {
    /** What went wrong, for the transports that tell more cases apart than the statuses do. */
    public enum Kind {
        INVALID,
        MISSING,
        CONFLICT,
        FORBIDDEN,
        UNAUTHENTICATED,
        LIMIT,
        UNAVAILABLE
    }

    private final Status status;
    private final Kind kind;

    public Refusal(Status status, String reason) {
        this(status, usualKind(status), reason);
    }

    public Refusal(Status status, Kind kind, String reason) {
        super(reason, null, false, false);
        this.status = status;
        this.kind = kind;
    }

    /** A malformed request. */
    public static Refusal illegal(String reason) {
        return new Refusal(Status.ILLEGAL_COMMAND, reason);
    }

    /** A request that names something unknown. */
    public static Refusal missing(String reason) {
        return new Refusal(Status.ILLEGAL_COMMAND, Kind.MISSING, reason);
    }

    public static Refusal taken(String reason) {
        return new Refusal(Status.NOT_ALLOWED, Kind.CONFLICT, reason);
    }

    /** Something is too large, or there are too many. Unlike with {@link Kind#LIMIT}, waiting does not help. */
    public static Refusal excessive(String reason) {
        return new Refusal(Status.NOT_ALLOWED, Kind.INVALID, reason);
    }

    public Status status() {
        return status;
    }

    public Kind kind() {
        return kind;
    }

    private static Kind usualKind(Status status) {
        return switch (status) {
            case QUOTA_EXCEEDED -> Kind.LIMIT;
            case UNKNOWN_USER, NO_DATA -> Kind.MISSING;
            case ALREADY_REGISTERED, DEVICE_OFFLINE, NOT_ACTIVE, NOTIFICATION_NOT_SET_UP -> Kind.CONFLICT;
            case WRONG_PASSWORD, INVALID_TOKEN -> Kind.UNAUTHENTICATED;
            case NOT_ALLOWED -> Kind.FORBIDDEN;
            case SERVER_ERROR -> Kind.UNAVAILABLE;
            case OK, ILLEGAL_COMMAND, ILLEGAL_BODY, BAD_NOTIFICATION -> Kind.INVALID;
        };
    }
}
