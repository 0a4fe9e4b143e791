package io.pinrelay.session.live;

import io.pinrelay.core.Limits;
import io.pinrelay.core.TokenBucket;
import io.pinrelay.session.rules.Rulebook;
import io.pinrelay.session.store.Cell;
import io.pinrelay.session.store.Event;
import io.pinrelay.session.store.Pace;
import io.pinrelay.session.store.Presence;
import io.pinrelay.session.store.Visit;
import java.util.List;
import java.util.Map;

/** When a device came and went, what it said about itself, and the events that it logged. */
final class Attendance extends Journalled {
    /** Its place among the device's cells, beyond every pin. */
    static final int SLOT = 1023;

    /** How many changes of connection are written at once. Past that the device flaps, and they wait for the minute's flush. */
    private static final int PROMPT_BURST = 6;

    private static final double PROMPT_PER_SECOND = 1.0 / 30;

    private final long key;
    private final VisitLog visits = new VisitLog();
    private final TokenBucket prompt = new TokenBucket(PROMPT_BURST, PROMPT_PER_SECOND, 0);
    private Presence presence = Presence.getDefaultInstance();

    /** Changes with every reading, so the pins' cells carry it and this one does not change for it. */
    private long reportedAt;

    private boolean connectedHere;

    /** Whether the next cell must outlast this node: without it, an alarm would be repeated or missed. */
    private boolean urgent;

    /** What the next cell brings. */
    private boolean newVisit;

    private boolean newEvent;

    Attendance(LiveAccount account, long key) {
        super(account);
        this.key = key;
    }

    void connected(Peer connection, String address, long now) {
        visits.opened(connection, now);
        long first = presence.getFirstConnectedAt() == 0 ? now : presence.getFirstConnectedAt();
        connectedHere = true;
        urgent |= presence.getToldOfflineCount() > 0;
        visited(presence.toBuilder()
                .clearToldOffline()
                .setFirstConnectedAt(first)
                .setConnectedAt(now)
                .setAddress(address));
    }

    void ended(Peer connection, Ending why, long now) {
        visits.ended(connection, why, now);
        visited(presence.toBuilder());
    }

    /** Its last connection has ended. */
    void disconnected(long now) {
        visited(presence.toBuilder().setDisconnectedAt(now));
    }

    void redirected(String address, String transport, long now) {
        visits.redirected(address, transport, now);
        visited(presence.toBuilder());
    }

    List<Visit> visits() {
        return visits.all();
    }

    void described(Map<String, String> info) {
        visits.named(info.getOrDefault("ver", ""));
        visited(presence.toBuilder().clearInfo().putAllInfo(info));
    }

    /** Whether it has logged in since its account was loaded. */
    boolean hasConnectedHere() {
        return connectedHere;
    }

    /** Forgets the rules that are gone. */
    void toldOffline(long rule, Rulebook rules) {
        List<Long> others =
                presence.getToldOfflineList().stream().filter(rules::has).toList();
        urgent = true;
        update(presence.toBuilder().clearToldOffline().addAllToldOffline(others).addToldOffline(rule));
    }

    /** How many different codes its kept events have. */
    long recentCodes() {
        return presence.getEventsList().stream().map(Event::getCode).distinct().count();
    }

    /** The oldest event makes room. */
    void logged(Event event) {
        account.budget.require(0, presence.getEventsCount() < Limits.EVENTS_PER_DEVICE ? event.getSerializedSize() : 0);
        Presence.Builder next = presence.toBuilder().addEvents(event);
        update(next.getEventsCount() > Limits.EVENTS_PER_DEVICE ? next.removeEvents(0) : next);
    }

    /** Marks the newest open event with this code as over, or all of them. */
    void resolved(String code, boolean all, long now) {
        Presence.Builder next = presence.toBuilder();
        for (int i = next.getEventsCount() - 1; i >= 0; i--) {
            Event event = next.getEvents(i);
            if (event.getCode().equals(code) && event.getResolvedAt() == 0) {
                next.setEvents(i, event.toBuilder().setResolvedAt(now));
                if (!all) {
                    break;
                }
            }
        }
        update(next);
    }

    /** Gives back what it took from the budget. */
    void release() {
        account.budget.add(0, -weight(presence));
    }

    void reported(long time) {
        reportedAt = Math.max(reportedAt, time);
    }

    Presence state() {
        return presence.toBuilder().setReportedAt(reportedAt).build();
    }

    void restore(Presence stored) {
        visits.restore(stored);
        replace(stored.toBuilder().clearPastVisits().clearOpenVisits().build());
        reported(stored.getReportedAt());
    }

    @Override
    Cell cell() {
        Cell cell = account
                .cell(key, SLOT, urgent, visits.writeTo(state().toBuilder()).build())
                .toBuilder()
                .setPace(pace())
                .build();
        urgent = false;
        newVisit = false;
        newEvent = false;
        return cell;
    }

    /** Whoever takes over from a dead node should know which connections were open. */
    private Pace pace() {
        if (newVisit && prompt.tryTake(account.home.clock.millis())) {
            return Pace.EAGER;
        }
        return newEvent || urgent ? Pace.USUAL : Pace.LAZY;
    }

    private void visited(Presence.Builder next) {
        newVisit = true;
        replace(next.build());
        changed();
    }

    private void update(Presence.Builder next) {
        newEvent = true;
        replace(next.build());
        changed();
    }

    private void replace(Presence next) {
        account.budget.add(0, weight(next) - weight(presence));
        presence = next;
    }

    private static long weight(Presence presence) {
        return presence.getEventsList().stream()
                .mapToLong(Event::getSerializedSize)
                .sum();
    }
}
