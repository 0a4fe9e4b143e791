package io.pinrelay.session.live;

import io.pinrelay.core.Limits;
import io.pinrelay.session.rules.Rulebook;
import io.pinrelay.session.store.Cell;
import io.pinrelay.session.store.Event;
import io.pinrelay.session.store.Presence;
import java.util.List;
import java.util.Map;

/** When a device came and went, what it said about itself, and the events that it logged. */
final class Attendance extends Journalled {
    /** Its place among the device's cells, beyond every pin. */
    static final int SLOT = 1023;

    private final long key;
    private Presence presence = Presence.getDefaultInstance();

    /** Changes with every reading, so the pins' cells carry it and this one does not change for it. */
    private long reportedAt;

    private boolean connectedHere;

    /** Whether the next cell must outlast this node: without it, an alarm would be repeated or missed. */
    private boolean urgent;

    Attendance(LiveAccount account, long key) {
        super(account);
        this.key = key;
    }

    void connected(String address, long now) {
        long first = presence.getFirstConnectedAt() == 0 ? now : presence.getFirstConnectedAt();
        connectedHere = true;
        urgent |= presence.getToldOfflineCount() > 0;
        update(presence.toBuilder()
                .clearToldOffline()
                .setFirstConnectedAt(first)
                .setConnectedAt(now)
                .setAddress(address));
    }

    void disconnected(long now) {
        update(presence.toBuilder().setDisconnectedAt(now));
    }

    void described(Map<String, String> info) {
        update(presence.toBuilder().clearInfo().putAllInfo(info));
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
        replace(stored);
        reported(stored.getReportedAt());
    }

    @Override
    Cell cell() {
        Cell cell = account.cell(key, SLOT, urgent, state());
        urgent = false;
        return cell;
    }

    private void update(Presence.Builder next) {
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
