package io.pinrelay.session.live;

import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Device;
import io.pinrelay.core.model.Target;
import io.pinrelay.core.model.TargetPin;
import io.pinrelay.core.model.Wiring;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.session.rules.Rulebook;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A dashboard in memory: the model as last committed, with live devices and tags that outlast its edits. */
public final class LiveDashboard {
    /** Where a write to one target goes: to these devices, and for a tag also into its own pins. */
    record Route(@Nullable LiveTarget tag, List<LiveDevice> devices) {}

    final LiveAccount account;
    final Polling polling = new Polling(this);
    final Automation automation;
    private final Guests guests;
    private final Audience audience;
    private Dashboard model;
    private Wiring wiring;
    private Rulebook rules;
    private boolean active;
    private Map<Integer, LiveTarget> targets = Map.of();
    private final Map<Integer, Route> routes = new HashMap<>();

    LiveDashboard(LiveAccount account, Dashboard model, Wiring wiring, Rulebook rules) {
        this.account = account;
        this.model = model;
        this.wiring = wiring;
        this.rules = rules;
        guests = new Guests(account);
        audience = new Audience(account.apps(), guests);
        automation = new Automation(this);
        account.budget.add(0, model.size());
        adopt(model, wiring, rules);
    }

    public int id() {
        return model.id();
    }

    public Dashboard model() {
        return model;
    }

    public boolean isActive() {
        return active;
    }

    public Guests guests() {
        return guests;
    }

    public Audience audience() {
        return audience;
    }

    public List<LiveDevice> devices() {
        return model.devices().stream().map(device -> device(device.id())).toList();
    }

    public LiveDevice device(int id) {
        if (targets.get(id) instanceof LiveDevice device) {
            return device;
        }
        throw Refusal.missing("no such device");
    }

    /** The devices that a target stands for at the moment. */
    public List<LiveDevice> receivers(int target) {
        return wiring.receivers(target).stream().map(this::device).toList();
    }

    Wiring wiring() {
        return wiring;
    }

    Rulebook rules() {
        return rules;
    }

    Collection<LiveTarget> targets() {
        return targets.values();
    }

    @Nullable
    LiveTarget target(int id) {
        return targets.get(id);
    }

    @Nullable
    Slot find(TargetPin pin) {
        LiveTarget target = targets.get(pin.target());
        return target == null ? null : target.find(pin.pin());
    }

    /** Null for an unknown target. */
    @Nullable
    Route route(int target) {
        Route route = routes.get(target);
        if (route == null
                && (targets.containsKey(target) || !wiring.receivers(target).isEmpty())) {
            route = new Route(target >= Target.FIRST_TAG_ID ? targets.get(target) : null, receivers(target));
            routes.put(target, route);
        }
        return route;
    }

    /** Follows a committed edit. */
    void adopt(Dashboard next, Wiring nextWiring, Rulebook nextRules) {
        account.budget.add(0, next.size() - (long) model.size());
        model = next;
        wiring = nextWiring;
        rules = nextRules;
        active = next.active();
        Map<Integer, LiveTarget> gone = new HashMap<>(targets);
        targets = new LinkedHashMap<>();
        for (Target target : next.targets()) {
            targets.put(target.id(), follow(gone.remove(target.id()), target));
        }
        gone.values().forEach(LiveTarget::close);
        guests.follow(next);
        routes.clear();
        polling.rewire();
        automation.rewire();
    }

    /** It was deleted, or its account leaves memory. */
    void close() {
        active = false;
        guests.connected().close(Ending.DELETED);
        targets.values().forEach(LiveTarget::close);
        account.budget.add(0, -model.size());
    }

    private LiveTarget follow(@Nullable LiveTarget live, Target target) {
        if (live == null) {
            return target instanceof Device device ? new LiveDevice(this, device) : new LiveTarget(this, target);
        }
        if (live instanceof LiveDevice liveDevice && target instanceof Device device) {
            liveDevice.adopt(device);
        }
        live.rewire();
        return live;
    }
}
