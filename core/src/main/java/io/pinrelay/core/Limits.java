package io.pinrelay.core;

/** How much a client may ask for. {@code docs/limits.md} says what happens past each. */
public final class Limits {
    private static final int KIB = 1024;
    private static final int MIB = 1024 * KIB;

    public static final int DEVICE_BODY_BEFORE_LOGIN = 256;
    public static final int APP_BODY_BEFORE_LOGIN = KIB;
    public static final int DEVICE_BODY = 65_535;
    public static final int APP_BODY = 512 * KIB;
    public static final int DEVICE_UNSENT_BYTES = MIB;
    public static final int APP_UNSENT_BYTES = 8 * MIB;
    public static final int ANONYMOUS_CONNECTIONS = 20_000;
    public static final int LOGIN_MILLIS = 10_000;
    public static final int BURST_SECONDS = 10;
    public static final int BRIDGE_CHANNELS = 100;
    public static final int CONNECTIONS_PER_DEVICE = 16;
    public static final int APPS_PER_ACCOUNT = 100;
    public static final int GUESTS_PER_DASHBOARD = 100;

    public static final int JSON_DEPTH = 32;
    public static final int DASHBOARDS = 100;
    public static final int DASHBOARD_BYTES = 256 * KIB;
    public static final int WIDGET_BYTES = 20 * KIB;
    public static final int DEVICES = 50;
    public static final int DEVICE_NAME = 50;
    public static final int TAGS = 100;
    public static final int TAG_NAME = 40;
    public static final int TAG_DEVICES = 25;
    public static final int STORED_PINS = 20_000;
    public static final int STORED_BYTES = 16 * MIB;
    public static final int PROPERTY_BYTES = 4 * KIB;
    public static final int LIVE_POINTS = 60;
    public static final int HISTORY_POINTS = 250_000;
    public static final int RULES = 100;
    public static final int RULE_ACTIONS = 20;
    public static final int WEBHOOKS = 100;
    public static final int WEBHOOK_KIB_PER_SECOND = 500;
    public static final int JOB_TEXT = 128 * KIB;
    public static final int EVENTS_PER_DEVICE = 50;
    public static final int EVENT_CODE = 64;
    public static final int EVENT_DESCRIPTION = 300;

    public static final int API_BODY_BEFORE_LOGIN = 4 * KIB;
    public static final int API_BODY = 512 * KIB;
    public static final int LOGIN_TOKENS = 100;
    public static final int API_KEYS = 50;
    public static final int AUDIT_DAYS = 365;
    public static final int AUDIT_ENTRIES_PER_ACTOR_AND_ACTION = 10_000;

    private Limits() {}
}
