package io.pinrelay.session.live;

/** Why a connection ended. The names are stored, and shown by the web API. */
public enum Ending {
    CLOSED_BY_CLIENT,
    /** The network reported an error, such as a reset. */
    CONNECTION_LOST,
    HEARTBEAT_MISSED,
    FRAME_TOO_BIG,
    BAD_FRAME,
    /** It did not read what it was sent. */
    SLOW_READER,
    /** Connections held too much that was unsent or had partly arrived, and this one the most. */
    MEMORY_SHORT,
    /** It was told to go to its account's home. */
    REDIRECTED,
    /** Its account went to another node, and the client has to find it by itself. */
    ACCOUNT_MOVED,
    /** Newer connections took its place. */
    TOO_MANY_CONNECTIONS,
    TOKEN_REPLACED,
    /** Its device, dashboard or account was deleted. */
    DELETED,
    /** Its user was disabled. */
    DISABLED,
    /** Its user logged out, or the password has changed. */
    LOGGED_OUT,
    /** Its login failed, or did not come in time. */
    NOT_LOGGED_IN,
    /** The node stopped, or could no longer serve the account. */
    NODE_LEFT
}
