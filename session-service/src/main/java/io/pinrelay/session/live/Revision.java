package io.pinrelay.session.live;

import com.google.protobuf.ByteString;
import io.pinrelay.core.Limits;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Target;
import io.pinrelay.core.model.TargetPin;
import io.pinrelay.core.model.Wiring;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.rules.RuleReader;
import io.pinrelay.session.rules.Rulebook;
import io.pinrelay.session.store.Cell;
import io.pinrelay.session.store.Edit;
import io.pinrelay.session.store.PinState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A dashboard's next version, with what that does to its pins. The pins' changes are functions, because they are applied
 * twice: to the states that go into the commit, and to the states as they are once it is through.
 */
final class Revision {
    private final LiveAccount account;
    private final @Nullable Snapshot before;
    private final Dashboard next;
    private final Wiring wiring;
    private final Rulebook rules;
    private final Map<TargetPin, UnaryOperator<PinState>> changes = new HashMap<>();

    /** There is no snapshot from before if the dashboard is new. */
    Revision(LiveAccount account, @Nullable Snapshot before, Dashboard next, Map<TargetPin, String> givenValues) {
        this.account = account;
        this.before = before;
        this.next = next;
        wiring = new Wiring(next);
        rules = new Rulebook(next, wiring);
        RuleReader.check(before == null ? null : before.model(), next);
        if (before != null) {
            before.foldedProperties().forEach((pin, folded) -> change(pin, state -> without(state, folded)));
            before.wiring().resetBy(wiring).forEach(pin -> change(pin, state -> PinState.getDefaultInstance()));
        }
        givenValues.forEach((pin, value) -> change(
                new TargetPin(wiring.shown(pin.target()), pin.pin()),
                state -> state.toBuilder()
                        .setValue(ByteString.copyFromUtf8(value))
                        .build()));
        requireRoom(givenValues);
    }

    Edit edit() {
        Map<Integer, Long> keys = next.targets().stream().collect(Collectors.toMap(Target::id, Target::key));
        List<Cell> cells = new ArrayList<>();
        changes.forEach((pin, change) -> {
            Long key = keys.get(pin.target());
            LiveTarget target =
                    before == null ? null : account.dashboard(next.id()).target(pin.target());
            PinState old = target == null ? PinState.getDefaultInstance() : target.state(pin.pin());
            PinState state = change.apply(old);
            if (key != null && !state.equals(old)) {
                cells.add(account.cell(key, pin.pin().index(), true, state));
            }
        });
        return new Edit(next.id(), before == null ? null : before.model(), next, cells, rules.runsUnattended());
    }

    void takeEffect() {
        LiveDashboard dashboard = account.adopt(next, wiring, rules);
        changes.forEach((pin, change) -> {
            LiveTarget target = dashboard.target(pin.target());
            if (target != null) {
                target.restore(pin.pin(), change.apply(target.state(pin.pin())));
                // A write during the commit may be on its way to Postgres with the old state, in a higher version.
                Slot slot = target.find(pin.pin());
                if (slot != null) {
                    slot.changed();
                }
            }
        });
    }

    private void change(TargetPin pin, UnaryOperator<PinState> change) {
        changes.merge(pin, change, (first, second) -> state -> second.apply(first.apply(state)));
    }

    private void requireRoom(Map<TargetPin, String> givenValues) {
        int moreWired = wiring.widgets().size()
                - (before == null ? 0 : before.wiring().widgets().size());
        int wired = account.dashboards().stream()
                .mapToInt(dashboard -> dashboard.wiring().widgets().size())
                .sum();
        if (moreWired > 0 && wired + moreWired > Limits.STORED_PINS) {
            throw new Refusal(Status.QUOTA_EXCEEDED, Refusal.Kind.INVALID, "the account's widgets use too many pins");
        }
        long growth = next.size() - (before == null ? 0L : before.model().size());
        account.budget.require(
                givenValues.size(),
                growth + givenValues.values().stream().mapToInt(String::length).sum());
    }

    /** A property that the device has set again since it was folded stays. */
    private static PinState without(PinState state, Map<String, String> folded) {
        Map<String, String> left = new HashMap<>(state.getPropertiesMap());
        folded.forEach(left::remove);
        return state.toBuilder().clearProperties().putAllProperties(left).build();
    }
}
