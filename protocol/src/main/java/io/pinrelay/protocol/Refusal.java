package io.pinrelay.protocol;

/** A request that is answered with a status other than OK. It is the client's fault, so it has no stack trace. */
public final class Refusal extends RuntimeException {
    private final Status status;

    public Refusal(Status status, String reason) {
        super(reason, null, false, false);
        this.status = status;
    }

    /** The usual refusal: a malformed request, or one that names something unknown. */
    public static Refusal illegal(String reason) {
        return new Refusal(Status.ILLEGAL_COMMAND, reason);
    }

    public Status status() {
        return status;
    }
}
