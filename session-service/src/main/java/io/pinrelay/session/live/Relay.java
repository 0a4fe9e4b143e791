package io.pinrelay.session.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinrelay.core.Limits;
import io.pinrelay.core.account.Reading;
import io.pinrelay.core.model.Property;
import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Pin;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import java.util.List;

/**
 * Writing a pin, for every transport: the value is stored, recorded and passed on. A connection's write is a body that
 * reads {@code vw·pin·value} from its cursor on, and those bytes are passed on as they are. That is the hot path: it
 * allocates nothing until a rule fires.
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
            Slot slot = device.slot(pin);
            slot.record(bytes, write.position(), write.remaining(), now);
            slot.markAsControl();
            heard |= device.connections.send(null, Command.WRITE, id, NO_HEAD, bytes, start, length);
        }
        dashboard.audience().send(app, Command.APP_SYNC, id, NO_HEAD, bytes, 0, start + length);
        for (int i = 0; i < devices.size(); i++) {
            devices.get(i).slot(pin).react(now);
        }
        return heard;
    }

    /**
     * An API cannot tell a sensor from a switch, so its write is both a reading and a command. It calls no webhook,
     * which might call the API in turn.
     *
     * @return whether the device heard of it
     */
    public static boolean fromApi(LiveDevice device, Pin pin, byte[] value, long now) {
        fitting(pin, value);
        Slot slot = device.slot(pin);
        byte[] write = slot.pin.write(value);
        slot.report(value, 0, value.length, now);
        slot.markAsControl();
        device.attendance.reported(now);
        boolean heard = device.connections.send(null, Command.WRITE, MessageId.API, write, write, 0, 0);
        announce(slot, write, now);
        return heard;
    }

    /**
     * Past readings go into history, all or none. The newest becomes the value, unless the pin has a later one or is a
     * control pin.
     */
    public static void backdated(LiveDevice device, Pin pin, List<Reading> readings, long now) {
        Reading newest = Backdating.record(device, pin, readings, now);
        if (device.slot(pin).isOlderThan(newest.time())) {
            catchUp(device, pin, newest, now);
        }
    }

    /** As {@link #backdated}, but the first of the list becomes the value in any case. */
    public static void backdatedLedByValue(LiveDevice device, Pin pin, List<Reading> readings, long now) {
        Backdating.record(device, pin, readings, now);
        catchUp(device, pin, readings.get(0), now);
    }

    /** The pin has no value any more, and apps are sent an empty one. Its history stays. */
    public static void erase(LiveDevice device, int id, Pin pin) {
        Slot slot = device.find(device.keeper(pin));
        if (slot != null) {
            slot.erase();
            toApps(device, Command.WRITE, id, slot.pin.writePrefix(), 0, slot.pin.writePrefix().length);
        }
    }

    /** A rule or a timer writes. This is no reading, and sets off no further rule. */
    static void fromRule(LiveTarget target, int id, Pin pin, byte[] value) {
        byte[] write = pin.write(value);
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

    /** Sets a property of the widgets on a virtual pin. */
    public static void property(LiveDevice device, int id, Pin pin, String name, String value) {
        if (pin.type() != Pin.Type.VIRTUAL) {
            throw new Refusal(Status.ILLEGAL_BODY, "only a virtual pin has properties");
        }
        Property.parse(name, value);
        property(device, id, Body.of(pin.number() + "\0" + name + "\0" + value));
    }

    /** Takes back a property that was set since the dashboard was last edited. Apps see that when they next load it. */
    public static void eraseProperty(LiveDevice device, Pin pin, String name) {
        Property.requireKnown(name);
        Slot slot = device.find(pin);
        if (slot != null) {
            slot.eraseProperty(name);
        }
    }

    /** The value, if a device could have sent it in one frame. */
    public static byte[] fitting(Pin pin, byte[] value) {
        if (pin.writePrefix().length + value.length > Limits.DEVICE_BODY) {
            throw new Refusal(Status.ILLEGAL_BODY, "the value is too long");
        }
        return value;
    }

    private static void catchUp(LiveDevice device, Pin pin, Reading reading, long now) {
        byte[] value = reading.value().getBytes(UTF_8);
        Slot slot = device.slot(pin);
        slot.catchUp(value, Math.min(reading.time(), now));
        announce(slot, slot.pin.write(value), now);
    }

    /** Tells the apps and the rules, in the order of {@link #report}. */
    private static void announce(Slot slot, byte[] write, long now) {
        boolean rulesFirst = slot.reactsElsewhere();
        if (rulesFirst) {
            slot.fireRules(now);
        }
        toApps(slot.target, Command.WRITE, MessageId.API, write, 0, write.length);
        if (!rulesFirst) {
            slot.fireRules(now);
        }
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
