package io.pinrelay.session.live;

import com.google.protobuf.ByteString;
import io.pinrelay.core.account.PinValue;
import io.pinrelay.core.account.Values;
import io.pinrelay.core.model.Widget;
import io.pinrelay.core.model.WidgetType;
import io.pinrelay.protocol.Pin;
import java.util.List;
import java.util.Map;

/** Reading a device's pins, for every API. It makes no slot, so it costs an account nothing. */
public final class PinReader {
    private PinReader() {}

    /** Empty if the pin has none. */
    public static String value(LiveDevice device, Pin pin) {
        Slot slot = device.find(device.keeper(pin));
        return slot == null ? "" : slot.text();
    }

    public static PinValue one(LiveDevice device, Pin pin) {
        Slot slot = device.find(device.keeper(pin));
        return new PinValue(
                pin.toString(),
                device.model().nameOf(pin),
                value(device, pin),
                slot == null ? Map.of() : Map.copyOf(slot.properties()));
    }

    /** The pins that have a value or a property, the virtual ones first. */
    public static List<PinValue> all(LiveDevice device) {
        return used(device).stream()
                .map(pin -> one(device, pin))
                .filter(pin -> !pin.value().isEmpty() || !pin.properties().isEmpty())
                .toList();
    }

    /** The pins that have ever been written. */
    public static List<Pin> used(LiveDevice device) {
        return device.slots().stream().map(slot -> slot.pin).toList();
    }

    public static List<Widget> widgets(LiveDevice device, Pin pin) {
        return device.widgets(device.keeper(pin));
    }

    /** The fields that the pin's widget shows: all lines of a terminal, and all pins of a widget that has several. */
    public static List<String> shown(LiveDevice device, Pin pin) {
        Slot slot = device.find(device.keeper(pin));
        if (slot != null && slot.backlogType() == WidgetType.TERMINAL) {
            return slot.backlog().stream().map(ByteString::toStringUtf8).toList();
        }
        List<Widget> widgets = widgets(device, pin);
        if (!widgets.isEmpty() && widgets.getFirst().pins().size() > 1) {
            List<String> parts = widgets.getFirst().pins().stream()
                    .map(part -> value(device, part))
                    .toList();
            return parts.stream().allMatch(String::isEmpty) ? List.of() : parts;
        }
        return Values.fields(value(device, pin));
    }
}
