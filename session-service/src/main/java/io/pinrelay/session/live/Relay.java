package io.pinrelay.session.live;

import io.pinrelay.core.model.Property;
import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Pin;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import java.util.List;

/**
 * Writing a pin, for every transport: the value is stored, recorded and passed on. A write is a body that reads {@code
 * vw·pin·value} from its cursor on, and those bytes are passed on as they are. This is the hot path: it allocates nothing.
 */
public final class Relay {
    private static final byte[] NO_HEAD = {};

    private Relay() {}

    public static void fromDevice(LiveDevice device, int id, Body write, long now) {
        int start = write.position();
        int length = write.remaining();
        report(device, write, now);
        toApps(device, Command.WRITE, id, write, start, length);
    }

    /** Another device writes in this one's name. Returns whether this one heard of it. */
    public static boolean overBridge(LiveDevice target, int id, Body write, long now) {
        int start = write.position();
        int length = write.remaining();
        report(target, write, now).markAsControl();
        toApps(target, Command.WRITE, id, write, start, length);
        return target.connections.send(null, Command.BRIDGE, id, NO_HEAD, write.array(), start, length);
    }

    /**
     * The account's other apps get the whole body, from its first byte.
     *
     * @return false if the write was for devices and none of them heard of it
     */
    public static boolean fromApp(Peer app, LiveDashboard dashboard, int target, int id, Body write) {
        LiveDashboard.Route route = dashboard.route(target);
        if (route == null || !dashboard.isActive()) {
            return true;
        }
        byte[] bytes = write.array();
        int start = write.position();
        int length = write.remaining();
        Pin pin = write.pin();
        if (!write.hasField()) {
            throw new Refusal(Status.ILLEGAL_BODY, "a write needs a value");
        }
        if (route.tag() != null) {
            route.tag().slot(pin).command(bytes, write.position(), write.remaining());
        }
        boolean heard = false;
        List<LiveDevice> devices = route.devices();
        for (int i = 0; i < devices.size(); i++) {
            LiveDevice device = devices.get(i);
            device.slot(pin).command(bytes, write.position(), write.remaining());
            heard |= device.connections.send(null, Command.WRITE, id, NO_HEAD, bytes, start, length);
        }
        dashboard.account.apps().send(app, Command.APP_SYNC, id, NO_HEAD, bytes, 0, start + length);
        return heard;
    }

    /** A device sets a property of the widgets on a virtual pin: {@code pin·name·value}. */
    public static void property(LiveDevice device, int id, Body change) {
        int start = change.position();
        int length = change.remaining();
        if (change.fieldCount() < 3) {
            throw new Refusal(Status.ILLEGAL_BODY, "a property needs a pin, a name and a value");
        }
        Pin pin = Pin.of(Pin.Type.VIRTUAL, change.number());
        String name = change.text();
        String value = change.restAsText();
        Property.parse(name, value);
        device.slot(pin).setProperty(name, value);
        toApps(device, Command.PROPERTY, id, change, start, length);
    }

    private static Slot report(LiveDevice device, Body write, long now) {
        Pin pin = write.pin();
        if (write.remaining() == 0) {
            throw Refusal.illegal("a write needs a value");
        }
        Slot slot = device.slot(pin);
        slot.report(write.array(), write.position(), write.remaining(), now);
        device.attendance.reported(now);
        return slot;
    }

    private static void toApps(LiveDevice device, int command, int id, Body body, int start, int length) {
        if (device.dashboard.isActive()) {
            device.account.apps().send(null, command, id, device.address, body.array(), start, length);
        }
    }
}
