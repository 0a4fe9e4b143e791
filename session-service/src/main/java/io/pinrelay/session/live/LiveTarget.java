package io.pinrelay.session.live;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.protobuf.InvalidProtocolBufferException;
import io.pinrelay.core.model.Target;
import io.pinrelay.core.model.TargetPin;
import io.pinrelay.core.model.Widget;
import io.pinrelay.protocol.Pin;
import io.pinrelay.session.store.Cell;
import io.pinrelay.session.store.PinState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pins of a tag, or of a device. A pin gets its slot when it is first written. */
public sealed class LiveTarget permits LiveDevice {
    final LiveAccount account;
    final LiveDashboard dashboard;
    final int id;
    final long key;

    /** What precedes its values on the way to an app: {@code dashboard-target·}. */
    final byte[] address;

    /** By pin index, and no longer than the pins in use need. A dimmed digital pin shares the analog one's slot. */
    private @Nullable Slot[] slots = new Slot[0];

    private @Nullable Allowance allowance;

    LiveTarget(LiveDashboard dashboard, Target target) {
        this.account = dashboard.account;
        this.dashboard = dashboard;
        this.id = target.id();
        this.key = target.key();
        this.address = (name() + '\0').getBytes(US_ASCII);
    }

    public final Allowance allowance() {
        if (allowance == null) {
            allowance = new Allowance(account.budget);
        }
        return allowance;
    }

    final String name() {
        return dashboard.id() + "-" + id;
    }

    /** The slot to write a pin's value to. */
    final Slot slot(Pin pin) {
        Slot slot = find(pin);
        return slot != null ? slot : firstWrite(pin);
    }

    final @Nullable Slot find(Pin pin) {
        return pin.index() < slots.length ? slots[pin.index()] : null;
    }

    /** The pin that keeps this one's value. */
    public final Pin keeper(Pin pin) {
        return dashboard.wiring().keeper(new TargetPin(id, pin));
    }

    final List<Slot> slots() {
        List<Slot> own = new ArrayList<>();
        for (int index = 0; index < slots.length; index++) {
            Slot slot = slots[index];
            if (slot != null && slot.pin.index() == index) {
                own.add(slot);
            }
        }
        return own;
    }

    /** The pin's very own slot, made if need be, whatever the budget says. */
    final Slot ownSlot(Pin pin) {
        Slot slot = find(pin);
        if (slot == null || slot.pin != pin) {
            slot = new Slot(this, pin);
            account.budget.add(1, 0);
            put(pin, slot);
            wire(slot);
        }
        return slot;
    }

    final PinState state(Pin pin) {
        Slot slot = find(pin);
        return slot != null && slot.pin == pin ? slot.state() : PinState.getDefaultInstance();
    }

    /** Follows an edit of the dashboard. */
    final void rewire() {
        List<Slot> own = slots();
        Arrays.fill(slots, null);
        for (Slot slot : own) {
            if (keeper(slot.pin) == slot.pin) {
                put(slot.pin, slot);
                wire(slot);
            } else {
                slot.release();
            }
        }
    }

    final List<Widget> widgets(Pin pin) {
        return dashboard.wiring().widgets().getOrDefault(new TargetPin(id, pin), List.of());
    }

    void wire(Slot slot) {
        slot.wire(widgets(slot.pin));
    }

    void restore(Cell cell) throws InvalidProtocolBufferException {
        restore(Pin.ofIndex(cell.getSlot()), PinState.parseFrom(cell.getState()));
    }

    void restore(Pin pin, PinState state) {
        if (keeper(pin) == pin && (find(pin) != null || !state.equals(PinState.getDefaultInstance()))) {
            ownSlot(pin).restore(state);
        }
    }

    /** It was deleted, or its account leaves memory. */
    void close() {
        slots().forEach(Slot::release);
        slots = new Slot[0];
    }

    private Slot firstWrite(Pin pin) {
        Pin keeper = keeper(pin);
        account.budget.require(find(keeper) == null ? 1 : 0, 0);
        Slot slot = ownSlot(keeper);
        put(pin, slot);
        return slot;
    }

    private void put(Pin pin, Slot slot) {
        if (pin.index() >= slots.length) {
            slots = Arrays.copyOf(slots, pin.index() + 1);
        }
        slots[pin.index()] = slot;
    }
}
