package io.pinrelay.session.live;

import com.google.protobuf.InvalidProtocolBufferException;
import io.pinrelay.core.Limits;
import io.pinrelay.core.model.Device;
import io.pinrelay.core.model.TargetPin;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Pin;
import io.pinrelay.session.rules.Composer;
import io.pinrelay.session.store.Cell;
import io.pinrelay.session.store.PinState;
import io.pinrelay.session.store.Presence;
import io.pinrelay.session.store.Visit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A device of an account in memory, connected or not. */
public final class LiveDevice extends LiveTarget {
    final Peers connections = new Peers();
    final Attendance attendance;
    private Device model;
    private @Nullable Notifications notifications;

    LiveDevice(LiveDashboard dashboard, Device model) {
        super(dashboard, model);
        this.model = model;
        attendance = new Attendance(account, key);
        account.admit(this);
    }

    public Device model() {
        return model;
    }

    public LiveDashboard dashboard() {
        return dashboard;
    }

    public Notifications notifications() {
        if (notifications == null) {
            notifications = new Notifications(this);
        }
        return notifications;
    }

    public boolean isOnline() {
        return !connections.isEmpty();
    }

    /** A connection has logged in, with this message id, and has had its answer. */
    public void join(Peer connection, int loginId, String from, long now) {
        connections.add(connection, Limits.CONNECTIONS_PER_DEVICE);
        attendance.connected(connection, from, now);
        account.joined();
        if (dashboard.isActive()) {
            DeviceSync.pinModes(this, connection);
        }
        DeviceSync.makeUp(this, connection, now);
        dashboard.automation.absences.returned(this);
        dashboard.audience().send(null, Command.DEVICE_CONNECTED, loginId, name());
    }

    public void leave(Peer connection, Ending why, long now) {
        connections.remove(connection);
        attendance.ended(connection, why, now);
        account.left(now);
        if (connections.isEmpty()) {
            attendance.disconnected(now);
            dashboard.automation.absences.left();
            if (dashboard.isActive() && !dashboard.model().settings().quiet()) {
                dashboard.audience().send(null, Command.DEVICE_OFFLINE, MessageId.DEVICE_OFFLINE, name());
            } else {
                account.browsers().tell(dashboard, Command.DEVICE_OFFLINE, name());
            }
        }
    }

    /** Another node has told it to come here. */
    public void redirected(String address, String transport, long now) {
        attendance.redirected(address, transport, now);
    }

    /** Its connections of late, newest first. */
    public List<Visit> visits() {
        return attendance.visits();
    }

    public void describe(Map<String, String> info) {
        attendance.described(info);
    }

    public List<Point> recentReadings(Pin pin) {
        Slot slot = find(pin);
        return slot == null ? List.of() : slot.recentReadings();
    }

    /** Its connections close only after the move, which is too late for the new home to hear of it. */
    void prepareToMove(long now) {
        connections.list().forEach(connection -> attendance.ended(connection, Ending.ACCOUNT_MOVED, now));
    }

    Composer composer(long now) {
        return new Composer(
                account.tenure.account(), account.owner(), dashboard.rules().letterhead(), model, now);
    }

    void adopt(Device next) {
        boolean newToken = !Objects.equals(model.token(), next.token());
        if (newToken) {
            dismiss(Ending.TOKEN_REPLACED);
        }
        model = next;
        if (newToken) {
            account.admit(this);
        }
    }

    @Override
    void wire(Slot slot) {
        super.wire(slot);
        boolean chartedLive = dashboard.wiring().isChartedLive(new TargetPin(id, slot.pin));
        slot.recordAs(model.series().of(slot.pin), account.home.recorder, chartedLive);
        slot.watch(Triggers.of(this, slot.pin));
    }

    @Override
    void restore(Cell cell) throws InvalidProtocolBufferException {
        if (cell.getSlot() == Attendance.SLOT) {
            attendance.restore(Presence.parseFrom(cell.getState()));
        } else {
            super.restore(cell);
        }
    }

    @Override
    void restore(Pin pin, PinState state) {
        super.restore(pin, state);
        attendance.reported(state.getReportedAt());
    }

    @Override
    void close() {
        dismiss(Ending.DELETED);
        attendance.release();
        super.close();
    }

    private void dismiss(Ending why) {
        account.dismiss(this);
        connections.close(why);
    }
}
