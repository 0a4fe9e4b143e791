package io.pinrelay.session.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whoever follows a dashboard: its owner's apps, and its guests while it is shared. Sending allocates nothing. */
public final class Audience {
    private final Peers apps;
    private final Guests guests;

    Audience(Peers apps, Guests guests) {
        this.apps = apps;
        this.guests = guests;
    }

    public boolean isEmpty() {
        return apps.isEmpty() && guests.watching().isEmpty();
    }

    public List<Peer> list() {
        return Stream.concat(apps.list().stream(), guests.watching().list().stream())
                .toList();
    }

    public void send(@Nullable Peer except, int command, int id, String body) {
        byte[] bytes = body.getBytes(UTF_8);
        send(except, command, id, bytes, bytes, 0, 0);
    }

    void send(@Nullable Peer except, int command, int id, byte[] head, byte[] tail, int offset, int length) {
        apps.send(except, command, id, head, tail, offset, length);
        guests.watching().send(except, command, id, head, tail, offset, length);
    }
}
