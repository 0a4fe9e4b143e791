package io.pinrelay.session.live;

/** The ids of messages that the relay starts. Clients tell them apart by these. */
public final class MessageId {
    public static final int DEVICE_OFFLINE = 0;
    public static final int PIN_MODES = 1;
    public static final int REDIRECT = 1;
    public static final int OFFLINE_AT_ACTIVATION = 1;
    public static final int API = 111;
    public static final int RULE = 888;
    public static final int APP_SYNC = 1111;
    public static final int INTERNAL = 7777;
    public static final int TIMER = 7777;
    public static final int POLL = 7778;

    private MessageId() {}
}
