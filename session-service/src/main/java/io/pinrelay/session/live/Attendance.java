package io.pinrelay.session.live;

import io.pinrelay.session.store.Cell;
import io.pinrelay.session.store.Presence;
import java.util.Map;

/** When a device came and went, and what it said about itself. */
final class Attendance extends Journalled {
    /** Its place among the device's cells, beyond every pin. */
    static final int SLOT = 1023;

    private final long key;
    private Presence presence = Presence.getDefaultInstance();

    /** Changes with every reading, so the pins' cells carry it and this one does not change for it. */
    private long reportedAt;

    Attendance(LiveAccount account, long key) {
        super(account);
        this.key = key;
    }

    void connected(String address, long now) {
        long first = presence.getFirstConnectedAt() == 0 ? now : presence.getFirstConnectedAt();
        update(presence.toBuilder()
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

    void reported(long time) {
        reportedAt = Math.max(reportedAt, time);
    }

    Presence state() {
        return presence.toBuilder().setReportedAt(reportedAt).build();
    }

    void restore(Presence stored) {
        presence = stored;
        reported(stored.getReportedAt());
    }

    @Override
    Cell cell() {
        return account.cell(key, SLOT, false, state());
    }

    private void update(Presence.Builder next) {
        presence = next.build();
        changed();
    }
}
