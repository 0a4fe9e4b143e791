package io.pinrelay.session.imports;

import io.pinrelay.core.model.Device;
import io.pinrelay.session.user.UserName;
import java.util.HashMap;
import java.util.Map;

/** Keeps a token to one device: the one that has it here, or else the first of this run to ask. */
final class TokenClaims {
    private record Holder(UserName account, int dashboard, int device) {}

    private final Map<String, Holder> claimed = new HashMap<>();
    private Map<String, Long> stored = Map.of();

    /** The keys of the devices here that have the tokens which are about to be claimed. */
    void knowStored(Map<String, Long> keysByToken) {
        stored = keysByToken;
    }

    boolean claim(UserName account, int dashboard, Device device) {
        Holder asker = new Holder(account, dashboard, device.id());
        return stored.getOrDefault(device.token(), device.key()) == device.key()
                && claimed.computeIfAbsent(device.token(), token -> asker).equals(asker);
    }
}
