package io.pinrelay.session.live;

import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Refusal;
import io.vertx.core.Future;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Those of an account's apps and guests that are our own web app. They are told what would confuse a phone app: of every
 * edit, and of every device that leaves. The account's loop owns this.
 */
public final class Browsers {
    private static final long CHECK_EVERY_MILLIS = 15_000;
    private static final int NEWS = 0;

    /** By browser, the check of its right to stay, which fails with a {@code Refusal} once it has lost that. */
    private final Map<Peer, Supplier<Future<?>>> checks = new HashMap<>();

    private long checkedAt;

    public void add(Peer owner, Supplier<Future<?>> check) {
        checks.put(owner, check);
    }

    /** A guest's right ends with an edit, which {@link Guests} follows. */
    public void addGuest(Peer guest) {
        checks.put(guest, Future::succeededFuture);
    }

    public boolean has(Peer peer) {
        return checks.containsKey(peer);
    }

    /** A guest's copy of the dashboard says nothing of presence. */
    public void tellAbsences(LiveDashboard dashboard, Peer guest) {
        dashboard.devices().stream()
                .filter(device -> has(guest) && !device.isOnline())
                .forEach(device -> guest.send(Command.DEVICE_OFFLINE, MessageId.DEVICE_OFFLINE, device.name()));
    }

    void remove(Peer peer) {
        checks.remove(peer);
    }

    void tell(LiveDashboard dashboard, int command, String body) {
        if (!checks.isEmpty()) {
            dashboard.audience().list().stream().filter(this::has).forEach(peer -> peer.send(command, NEWS, body));
        }
    }

    /** While Postgres is away they stay. */
    void tick(long now) {
        // The clock may have been set back.
        if (checks.isEmpty() || Math.abs(now - checkedAt) < CHECK_EVERY_MILLIS) {
            return;
        }
        checkedAt = now;
        List.copyOf(checks.entrySet())
                .forEach(browser -> browser.getValue().get().onFailure(cause -> {
                    if (cause instanceof Refusal) {
                        browser.getKey().close(Ending.LOGGED_OUT);
                    }
                }));
    }
}
