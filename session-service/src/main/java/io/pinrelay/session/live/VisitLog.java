package io.pinrelay.session.live;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import io.netty.util.NetUtil;
import io.pinrelay.core.Texts;
import io.pinrelay.session.store.Presence;
import io.pinrelay.session.store.Visit;
import io.pinrelay.session.store.Visits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** A device's open connections, and its latest that have ended. */
final class VisitLog {
    private static final int KEPT = 20;
    private static final String NODE_DIED = "node_died";

    /** Connections that are alike and start this close together make one entry, so flapping pushes nothing out. */
    private static final long RUN_MILLIS = Duration.ofMinutes(2).toMillis();

    private static final int LIBRARY_LENGTH = 32;

    private static final class Open {
        final Peer peer;
        final long since;
        String library = "";

        Open(Peer peer, long since) {
            this.peer = peer;
            this.since = since;
        }

        Visit.Builder visit() {
            return visitFrom(NetUtil.toAddressString(peer.origin().client()), peer.transport(), since)
                    .setLibrary(library)
                    .setDroppedFrames(peer.droppedFrames());
        }
    }

    private final List<Open> open = new ArrayList<>(0);
    private ByteString past = ByteString.EMPTY;

    void opened(Peer peer, long now) {
        open.add(new Open(peer, now));
    }

    /** Firmware describes itself right after its login, so this is the newest connection's. */
    void named(String library) {
        if (!open.isEmpty()) {
            open.getLast().library = Texts.cut(library, LIBRARY_LENGTH);
        }
    }

    /** Nothing happens if it has ended before. */
    void ended(Peer peer, Ending why, long now) {
        for (int i = 0; i < open.size(); i++) {
            if (open.get(i).peer.equals(peer)) {
                add(ended(open.remove(i).visit(), why, now));
                return;
            }
        }
    }

    /** A connection that another node has sent on, and that never came as far as the account. */
    void redirected(String address, String transport, long now) {
        add(ended(visitFrom(address, transport, now), Ending.REDIRECTED, now));
    }

    /** The open ones, and then the others. Each are newest first. */
    List<Visit> all() {
        List<Visit> all = past();
        all.sort(Comparator.comparingLong(Visit::getConnectedAt));
        open.forEach(connection -> all.add(connection.visit().build()));
        return all.reversed();
    }

    Presence.Builder writeTo(Presence.Builder presence) {
        open.forEach(connection -> presence.addOpenVisits(connection.visit()));
        return presence.setPastVisits(past);
    }

    /** A node notes the end of each connection before it lets an account go, unless it dies. */
    void restore(Presence stored) {
        past = stored.getPastVisits();
        stored.getOpenVisitsList()
                .forEach(visit -> add(visit.toBuilder().setReason(NODE_DIED).build()));
    }

    private void add(Visit visit) {
        List<Visit> visits = past();
        int last = visits.size() - 1;
        if (last >= 0 && continues(visits.get(last), visit)) {
            visits.set(last, joined(visits.get(last), visit));
        } else {
            visits.add(visit);
        }
        past = Visits.newBuilder()
                .addAllVisits(visits.subList(Math.max(0, visits.size() - KEPT), visits.size()))
                .build()
                .toByteString();
    }

    private List<Visit> past() {
        try {
            return new ArrayList<>(Visits.parseFrom(past).getVisitsList());
        } catch (InvalidProtocolBufferException damaged) {
            // The list is not worth keeping a device out for.
            return new ArrayList<>();
        }
    }

    private static boolean continues(Visit earlier, Visit later) {
        long apart = later.getConnectedAt() - earlier.getConnectedAt();
        return apart >= 0
                && apart < RUN_MILLIS
                && earlier.getReason().equals(later.getReason())
                && earlier.getAddress().equals(later.getAddress())
                && earlier.getTransport().equals(later.getTransport())
                && earlier.getLibrary().equals(later.getLibrary());
    }

    private static Visit joined(Visit earlier, Visit later) {
        return later.toBuilder()
                .setRepeats(earlier.getRepeats() + 1)
                .setFirstConnectedAt(
                        earlier.getRepeats() == 0 ? earlier.getConnectedAt() : earlier.getFirstConnectedAt())
                .setDroppedFrames(earlier.getDroppedFrames() + later.getDroppedFrames())
                .build();
    }

    private static Visit.Builder visitFrom(String address, String transport, long since) {
        return Visit.newBuilder().setAddress(address).setTransport(transport).setConnectedAt(since);
    }

    private static Visit ended(Visit.Builder visit, Ending why, long now) {
        return visit.setReason(why.name().toLowerCase(Locale.ROOT))
                .setEndedAt(now)
                .build();
    }
}
