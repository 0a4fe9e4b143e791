package io.pinrelay.core.account;

import org.jspecify.annotations.Nullable;

/** A device of an account: as its owner names it, or else by its token, in which case the ids say nothing. */
public record DeviceRef(int dashboard, int device, @Nullable String token) {
    public static DeviceRef byId(int dashboard, int device) {
        return new DeviceRef(dashboard, device, null);
    }

    public static DeviceRef byToken(String token) {
        return new DeviceRef(0, 0, token);
    }

    /** A call that is logged must not give the token away. */
    @Override
    public String toString() {
        return token == null ? "device " + dashboard + "-" + device : "a token's device";
    }
}
