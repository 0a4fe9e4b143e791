package io.pinrelay.routing.simulation;

/** A safeguard to take out, to show that the checks notice. */
enum Sabotage {
    NONE,
    NO_FENCE,
    NO_ROW_LOCK,
    NO_NEW_EPOCH,
    NO_TAKEOVER,
    NO_FORGETTING,
    NO_REJOIN,
    NO_YIELDING
}
