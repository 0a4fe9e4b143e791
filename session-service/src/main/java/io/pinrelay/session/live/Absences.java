package io.pinrelay.session.live;

import io.pinrelay.session.rules.Rule;
import io.pinrelay.session.rules.Trigger;
import io.pinrelay.session.store.Presence;
import java.time.Duration;
import java.util.List;

/** Fires a dashboard's rules about devices that stay offline, once for each absence. */
final class Absences {
    /** A device that lost its node needs time to find the next, through DNS at worst. That is no news about the device. */
    private static final long GRACE_MILLIS = Duration.ofMinutes(2).toMillis();

    private final LiveDashboard dashboard;
    private List<Rule> rules = List.of();
    private long nextLook = Long.MAX_VALUE;

    Absences(LiveDashboard dashboard) {
        this.dashboard = dashboard;
    }

    void rewire() {
        rules = dashboard.rules().triggeredBy(Trigger.Offline.class);
        nextLook = 0;
    }

    void left() {
        nextLook = 0;
    }

    void returned(LiveDevice device) {
        rules.forEach(rule -> dashboard.automation.dispatch.withdraw(rule, device));
    }

    void tick(long now) {
        if (now >= nextLook) {
            nextLook = Long.MAX_VALUE;
            rules.forEach(rule -> rule.devices().forEach(device -> look(rule, dashboard.device(device), now)));
        }
    }

    private void look(Rule rule, LiveDevice device, long now) {
        Presence presence = device.attendance.state();
        if (device.isOnline()
                || presence.getConnectedAt() == 0
                || presence.getToldOfflineList().contains(rule.id())) {
            return;
        }
        long loadedAt = dashboard.account.loadedAt;
        // A node that dies notes no disconnection.
        long since =
                presence.getDisconnectedAt() >= presence.getConnectedAt() ? presence.getDisconnectedAt() : loadedAt;
        long due = since + ((Trigger.Offline) rule.trigger()).millis();
        if (!device.attendance.hasConnectedHere()) {
            due = Math.max(due, loadedAt + GRACE_MILLIS);
        }
        if (now < due) {
            nextLook = Math.min(nextLook, due);
        } else {
            device.attendance.toldOffline(rule.id(), dashboard.rules());
            dashboard.automation.fire(rule, device, "", now);
        }
    }
}
