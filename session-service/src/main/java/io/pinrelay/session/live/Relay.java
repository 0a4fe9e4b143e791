package io.pinrelay.session.live;

import io.pinrelay.core.model.Property;
import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Pin;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import java.util.Arrays;
import java.util.List;

/**
 * Writing a pin, for every transport: the value is stored, recorded and passed on. A write is a body that reads {@code
 * vw·pin·value} from its cursor on, and those bytes are passed on as they are. This is the hot path: it allocates nothing until a rule fires.
 */
public final class Relay {
    private static final byte[] NO_HEAD = {};

    private Relay() {}

    public static void fromDevice(LiveDevice device, int id, Body write, long now) {
        report(device, id, write, now);
    }

    /** Another device writes in this one's name. Returns whether this one heard of it. */
    public static boolean overBridge(LiveDevice target, int id, Body write, long now) {
        int start = write.position();
        int length = write.remaining();
        report(target, id, write, now).markAsControl();
        return target.connections.send(null, Command.BRIDGE, id, NO_HEAD, write.array(), start, length);
    }

    /**
     * The account's other apps get the whole body, from its first byte.
     *
     * @return false if the write was for devices and none of them heard of it
     */
    public static boolean fromApp(Peer app, LiveDashboard dashboard, int target, int id, Body write, long now) {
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
        dashboard.audience().send(app, Command.APP_SYNC, id, NO_HEAD, bytes, 0, start + length);
        for (int i = 0; i < devices.size(); i++) {
            devices.get(i).slot(pin).react(now);
        }
        return heard;
    }

    /** A rule or a timer writes. This is no reading, and sets off no further rule. */
    static void fromRule(LiveTarget target, int id, Pin pin, byte[] value) {
        byte[] write = Arrays.copyOf(pin.writePrefix(), pin.writePrefix().length + value.length);
        System.arraycopy(value, 0, write, pin.writePrefix().length, value.length);
        Slot slot = target.slot(pin);
        slot.command(value, 0, value.length);
        if (target instanceof LiveDevice device
                && !device.connections.send(null, Command.WRITE, id, write, write, 0, 0)
                && id == MessageId.TIMER) {
            slot.unheardAt(device.account.home.clock.millis());
        }
        slot.rearm();
        toApps(target, Command.WRITE, id, write, 0, write.length);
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
        toApps(device, Command.PROPERTY, id, change.array(), start, length);
    }

    private static Slot report(LiveDevice device, int id, Body write, long now) {
        byte[] bytes = write.array();
        int start = write.position();
        int length = write.remaining();
        Pin pin = write.pin();
        if (write.remaining() == 0) {
            throw Refusal.illegal("a write needs a value");
        }
        Slot slot = device.slot(pin);
        slot.report(bytes, write.position(), write.remaining(), now);
        device.attendance.reported(now);
        // Apps hear of a rule's write before its cause, unless that would leave them showing the older value.
        if (slot.reactsElsewhere()) {
            slot.react(now);
            toApps(device, Command.WRITE, id, bytes, start, length);
        } else {
            toApps(device, Command.WRITE, id, bytes, start, length);
            slot.react(now);
        }
        return slot;
    }

    private static void toApps(LiveTarget target, int command, int id, byte[] body, int start, int length) {
        if (target.dashboard.isActive()) {
            target.dashboard.audience().send(null, command, id, target.address, body, start, length);
        }
    }
}
