package io.pinrelay.session.calls;

import static java.util.Map.entry;

import io.pinrelay.session.store.Visit;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a maker should do about the way in which a device's connection ended. */
final class Advice {
    private static final Map<String, String> BY_REASON = Map.ofEntries(
            entry(
                    "closed_by_client",
                    "The device, or a router or node on its way, closed the connection. Unless the board"
                            + " was meant to sleep or restart, check its power supply and its serial log."),
            entry(
                    "connection_lost",
                    "The network broke the connection. Check the Wi-Fi signal and the router, and whether"
                            + " the board has restarted."),
            entry(
                    "heartbeat_missed",
                    "The device fell silent. It has lost power or its network, or its sketch blocks: call"
                            + " Blynk.run() often, and use a timer in place of delay()."),
            entry("frame_too_big", "The device sent a message that is too large. Send less at a time."),
            entry(
                    "bad_frame",
                    "The device sent bytes that are not its protocol. Update its library, and check that"
                            + " nothing else writes to the connection, such as debug output on a serial link."),
            entry(
                    "slow_reader",
                    "The device did not read what it was sent. Call Blynk.run() more often, or send it less."),
            entry(
                    "memory_short",
                    "The server ran short of memory for connections, and this one held the most. Call Blynk.run() more"
                            + " often and send smaller messages, or give the server more memory."),
            entry(
                    "redirected",
                    "The device was told to connect to its account's node. If no connection follows, check that"
                            + " it can resolve and reach that node's public name."),
            entry(
                    "account_moved",
                    "The account moved to another node. Most libraries reconnect by themselves; if no"
                            + " connection follows, restart the device."),
            entry(
                    "too_many_connections",
                    "Newer connections with the same token took its place. Give each board a device,"
                            + " and so a token, of its own."),
            entry("token_replaced", "The device's token was replaced. Put the new one into its firmware."),
            entry("disabled", "An admin disabled the account. The device can log in once that is enabled again."),
            entry(
                    "node_left",
                    "The server stopped, or was cut off from its cluster. Most libraries reconnect by"
                            + " themselves; if no connection follows, restart the device."),
            entry(
                    "node_died",
                    "The server died under this connection, so the time of its end is unknown. Most libraries"
                            + " reconnect by themselves; if no connection follows, restart the device."));

    private static final String ON_DROPS = "It sent messages faster than the server allows, and some were dropped. Send"
            + " from a timer, not on each pass of loop().";

    private Advice() {}

    /** Null if there is nothing to say. */
    static @Nullable String on(Visit visit) {
        String ending = BY_REASON.get(visit.getReason());
        if (visit.getDroppedFrames() == 0) {
            return ending;
        }
        return ending == null ? ON_DROPS : ending + " " + ON_DROPS;
    }
}
