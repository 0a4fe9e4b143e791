package io.pinrelay.protocol;

import java.util.Arrays;

/** What a response frame says. */
public enum Status {
    OK(200),
    QUOTA_EXCEEDED(1),
    ILLEGAL_COMMAND(2),
    UNKNOWN_USER(3),
    ALREADY_REGISTERED(4),
    WRONG_PASSWORD(5),
    NOT_ALLOWED(6),
    DEVICE_OFFLINE(7),
    NOT_ACTIVE(8),
    /** Much firmware stops for good on this one: send it only when the token is surely unknown. */
    INVALID_TOKEN(9),
    ILLEGAL_BODY(11),
    BAD_NOTIFICATION(13),
    NOTIFICATION_NOT_SET_UP(14),
    NO_DATA(17),
    SERVER_ERROR(19);

    private final int code;

    Status(int code) {
        this.code = code;
    }

    /** A code that this release does not know counts as a server error. */
    public static Status of(int code) {
        return Arrays.stream(values())
                .filter(status -> status.code == code)
                .findFirst()
                .orElse(SERVER_ERROR);
    }

    public int code() {
        return code;
    }
}
