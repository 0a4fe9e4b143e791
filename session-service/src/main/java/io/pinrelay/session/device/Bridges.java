package io.pinrelay.session.device;

import io.pinrelay.core.Limits;
import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.link.Link;
import io.pinrelay.session.live.LiveAccount;
import io.pinrelay.session.live.LiveDevice;
import io.pinrelay.session.live.Relay;
import java.util.HashMap;
import java.util.Map;

/** The channels over which one connection writes to other devices of its account. */
final class Bridges {
    private final Link link;
    private final LiveAccount account;

    /** Tokens rather than devices, so that a channel ends when its token is revoked. */
    private final Map<Integer, String> tokens = new HashMap<>();

    Bridges(Link link, LiveAccount account) {
        this.link = link;
        this.account = account;
    }

    void handle(int id, Body body) {
        int channel = body.number();
        if (body.isWrite()) {
            if (!Relay.overBridge(device(tokens.getOrDefault(channel, "")), id, body, link.now())) {
                link.respond(id, Status.DEVICE_OFFLINE);
            }
        } else if (body.text().equals("i")) {
            open(channel, body.text().trim());
            link.respond(id, Status.OK);
        } else {
            throw Refusal.illegal("a bridge is set up, or written to");
        }
    }

    private void open(int channel, String token) {
        device(token);
        if (tokens.size() == Limits.BRIDGE_CHANNELS && !tokens.containsKey(channel)) {
            throw new Refusal(Status.NOT_ALLOWED, "too many channels");
        }
        tokens.put(channel, token);
    }

    private LiveDevice device(String token) {
        LiveDevice device = account.deviceWith(token);
        if (device == null) {
            throw new Refusal(Status.NOT_ALLOWED, "no such device in this account");
        }
        return device;
    }
}
