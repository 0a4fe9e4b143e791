package io.pinrelay.session.live;

import io.pinrelay.core.Limits;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Property;
import io.pinrelay.core.model.TargetPin;
import io.pinrelay.core.model.Widget;
import io.pinrelay.core.model.Wiring;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.store.PinState;
import io.pinrelay.session.store.Presence;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** A dashboard with the state of its pins and devices at one moment. It may be handed to another thread. */
public final class Snapshot {
    private final Dashboard model;
    private final Wiring wiring;
    private final Map<TargetPin, PinState> states = new HashMap<>();
    private final Map<Integer, Presence> presences = new HashMap<>();
    private final Set<Integer> online = new HashSet<>();

    public static Snapshot whole(LiveDashboard dashboard) {
        return new Snapshot(dashboard, slot -> true);
    }

    /** Leaves out the values, which are most of the cost. */
    public static Snapshot outline(LiveDashboard dashboard) {
        return new Snapshot(dashboard, Slot::hasProperties);
    }

    /** An outline, and the values of one widget. */
    public static Snapshot of(LiveDashboard dashboard, Widget widget) {
        return new Snapshot(
                dashboard, slot -> slot.hasProperties() || widget.pins().contains(slot.pin));
    }

    private Snapshot(LiveDashboard dashboard, Predicate<Slot> wanted) {
        model = dashboard.model();
        wiring = dashboard.wiring();
        for (LiveTarget target : dashboard.targets()) {
            target.slots().stream()
                    .filter(wanted)
                    .forEach(slot -> states.put(new TargetPin(target.id, slot.pin), slot.state()));
        }
        for (LiveDevice device : dashboard.devices()) {
            presences.put(device.id, device.attendance.state());
            if (device.isOnline()) {
                online.add(device.id);
            }
        }
    }

    Dashboard model() {
        return model;
    }

    Wiring wiring() {
        return wiring;
    }

    Map<TargetPin, PinState> states() {
        return states;
    }

    PinState state(TargetPin pin) {
        return states.getOrDefault(pin, PinState.getDefaultInstance());
    }

    Presence presence(int device) {
        return presences.getOrDefault(device, Presence.getDefaultInstance());
    }

    boolean isOnline(int device) {
        return online.contains(device);
    }

    /** The properties that belong in widgets: those of pins that have a widget aimed at the device itself. */
    Map<TargetPin, Map<String, String>> foldedProperties() {
        Map<TargetPin, Map<String, String>> folded = new HashMap<>();
        states.forEach((pin, state) -> {
            if (state.getPropertiesCount() > 0 && wiring.isAimedAt(pin)) {
                folded.put(pin, state.getPropertiesMap());
            }
        });
        return folded;
    }

    /** The model with those properties in its widgets. */
    Dashboard withProperties() {
        long bytes = model.widgets().stream()
                .flatMap(widget -> widget.targetPins().stream())
                .flatMap(pin -> state(pin).getPropertiesMap().values().stream())
                .mapToLong(String::length)
                .sum();
        if (bytes > Limits.STORED_BYTES) {
            throw new Refusal(Status.QUOTA_EXCEEDED, Refusal.Kind.INVALID, "the widgets' properties are too large");
        }
        return bytes == 0
                ? model
                : model.withWidgets(
                        model.widgets().stream().map(this::withProperties).toList());
    }

    private Widget withProperties(Widget stored) {
        Widget widget = stored;
        for (TargetPin pin : stored.targetPins()) {
            for (Map.Entry<String, String> set : state(pin).getPropertiesMap().entrySet()) {
                Property property = Property.parse(set.getKey(), set.getValue());
                widget = property.appliesTo(widget.type()) ? property.applyTo(widget) : widget;
            }
        }
        return widget;
    }
}
