package io.pinrelay.session.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The connections of one device, or the apps of one account. Sending to them allocates nothing. */
public final class Peers {
    private Peer[] members = {};

    public static Peers of(LiveDevice device) {
        return device.connections;
    }

    public boolean isEmpty() {
        return members.length == 0;
    }

    public List<Peer> list() {
        return List.of(members);
    }

    /** Past the limit the oldest is closed, which is the likeliest to be dead. */
    void add(Peer peer, int limit) {
        if (members.length >= limit) {
            members[members.length - limit].close(Ending.TOO_MANY_CONNECTIONS);
        }
        members = Arrays.copyOf(members, members.length + 1);
        members[members.length - 1] = peer;
    }

    void remove(Peer peer) {
        members = Arrays.stream(members).filter(member -> !member.equals(peer)).toArray(Peer[]::new);
    }

    /** Whether anyone took it. */
    boolean send(@Nullable Peer except, int command, int id, byte[] head, byte[] tail, int offset, int length) {
        boolean taken = false;
        for (Peer member : members) {
            taken |= !member.equals(except) && member.send(command, id, head, tail, offset, length);
        }
        return taken;
    }

    public boolean send(@Nullable Peer except, int command, int id, String body) {
        byte[] bytes = body.getBytes(UTF_8);
        return send(except, command, id, bytes, bytes, 0, 0);
    }

    boolean send(int command, int id, String body) {
        return send(null, command, id, body);
    }

    void close(Ending why) {
        list().forEach(peer -> peer.close(why));
    }
}
