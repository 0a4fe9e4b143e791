package io.pinrelay.protocol;

/** The first byte of a frame. Plain numbers, so that a frame with an unknown command is still a frame. */
public final class Command {
    public static final int RESPONSE = 0;
    public static final int REGISTER = 1;
    public static final int LOGIN = 2;
    public static final int DEVICE_CONNECTED = 4;
    public static final int PING = 6;
    public static final int ACTIVATE = 7;
    public static final int DEACTIVATE = 8;
    public static final int REFRESH_TOKEN = 9;
    public static final int TWEET = 12;
    public static final int EMAIL = 13;
    public static final int PUSH = 14;
    public static final int BRIDGE = 15;
    public static final int DEVICE_SYNC = 16;
    public static final int INTERNAL = 17;
    public static final int SMS = 18;
    public static final int PROPERTY = 19;
    public static final int WRITE = 20;
    public static final int CREATE_DASHBOARD = 21;
    public static final int UPDATE_DASHBOARD = 22;
    public static final int DELETE_DASHBOARD = 23;
    public static final int LOAD = 24;
    public static final int APP_SYNC = 25;
    public static final int SHARE = 26;
    public static final int ADD_PUSH_TOKEN = 27;
    public static final int DEVICE_LOGIN = 29;
    public static final int GET_SHARE_TOKEN = 30;
    public static final int REFRESH_SHARE_TOKEN = 31;
    public static final int GUEST_LOGIN = 32;
    public static final int CREATE_WIDGET = 33;
    public static final int UPDATE_WIDGET = 34;
    public static final int DELETE_WIDGET = 35;
    public static final int GET_ENERGY = 36;
    public static final int UPDATE_SETTINGS = 38;
    public static final int GET_SERVER = 40;
    public static final int REDIRECT = 41;
    public static final int CREATE_DEVICE = 42;
    public static final int UPDATE_DEVICE = 43;
    public static final int DELETE_DEVICE = 44;
    public static final int LIST_DEVICES = 45;
    public static final int CREATE_TAG = 46;
    public static final int UPDATE_TAG = 47;
    public static final int DELETE_TAG = 48;
    public static final int LIST_TAGS = 49;
    public static final int GET_DEVICE = 50;
    public static final int HISTORY = 60;
    public static final int ERASE_CHART = 61;
    public static final int LOG_EVENT = 64;
    public static final int RESOLVE_EVENT = 65;
    public static final int LOGOUT = 66;
    public static final int GET_WIDGET = 70;
    public static final int DEVICE_OFFLINE = 71;
    public static final int ERASE_DEVICE_HISTORY = 76;
    public static final int RESET_PASSWORD = 81;

    /** No client sends a command from here on, so one that does has lost its place in the stream. */
    public static final int FIRST_INVALID = 100;

    private Command() {}
}
