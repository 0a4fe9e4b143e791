package io.pinrelay.core;

/** A reason not to start that the operator can mend. It is shown as one line, without a stack trace. */
public final class StartFailure extends RuntimeException {
    public StartFailure(String message) {
        super(message);
    }

    public StartFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
