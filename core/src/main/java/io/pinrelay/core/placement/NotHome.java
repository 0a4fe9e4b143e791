package io.pinrelay.core.placement;

/** This node is not the account's home, or no longer: whoever thought so has to look again. */
public final class NotHome extends RuntimeException {
    public NotHome() {
        super("the account is not at this node", null, false, false);
    }
}
