package io.pinrelay.session.live;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.MessageLite;
import io.pinrelay.core.Limits;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.Wiring;
import io.pinrelay.core.placement.Tenure;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.session.rules.Rulebook;
import io.pinrelay.session.store.Cell;
import io.pinrelay.session.store.StoredAccount;
import io.pinrelay.session.user.Credential;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An account in memory. It lives on one event loop, as do all its connections, so nothing in it needs a lock. */
public final class LiveAccount {
    final Home home;
    final Tenure tenure;
    final long loadedAt;
    final Budget budget = new Budget();
    private final Editor editor;
    private final Peers apps = new Peers();
    private final Browsers browsers = new Browsers();
    private final Map<Integer, LiveDashboard> dashboards = new LinkedHashMap<>();
    private final Map<String, LiveDevice> byToken = new HashMap<>();
    private Credential credential;
    private long revision;
    private int connections;
    private long usedAt;

    LiveAccount(Home home, Tenure tenure, StoredAccount stored, long now) {
        this.home = home;
        this.tenure = tenure;
        credential = stored.credential();
        loadedAt = now;
        usedAt = now;
        editor = new Editor(this, stored.revision(), stored.keysUsed());
        for (Dashboard dashboard : stored.dashboards()) {
            Wiring wiring = new Wiring(dashboard);
            adopt(dashboard, wiring, new Rulebook(dashboard, wiring));
        }
        restore(stored.cells());
        home.gatekeeper.remember(credential);
    }

    public Editor editor() {
        return editor;
    }

    public Peers apps() {
        return apps;
    }

    public Browsers browsers() {
        return browsers;
    }

    public Collection<LiveDashboard> dashboards() {
        return dashboards.values();
    }

    public LiveDashboard dashboard(int id) {
        LiveDashboard dashboard = findDashboard(id);
        if (dashboard == null) {
            throw Refusal.missing("no such dashboard");
        }
        return dashboard;
    }

    public @Nullable LiveDevice deviceWith(String token) {
        return byToken.get(token);
    }

    /** An app has logged in, and has had its answer. */
    public void join(Peer app) {
        if (apps.isEmpty()) {
            dashboards.values().forEach(dashboard -> dashboard.polling.restart());
        }
        apps.add(app, Limits.APPS_PER_ACCOUNT);
        joined();
        announce("acon");
    }

    public void leave(Peer app, long now) {
        apps.remove(app);
        browsers.remove(app);
        left(now);
        if (apps.isEmpty()) {
            announce("adis");
        }
    }

    /** Whoever logged in with an earlier password is logged out. False if a later one is known already. */
    public boolean useCredential(Credential current) {
        if (current.isOlderThan(credential)) {
            return false;
        }
        if (!current.equals(credential)) {
            credential = current;
            home.gatekeeper.remember(current);
            apps.close(Ending.LOGGED_OUT);
        }
        return true;
    }

    public long id() {
        return tenure.account();
    }

    public long epoch() {
        return tenure.epoch();
    }

    /** A call has come, so it stays in memory until Postgres has what that changes. */
    public void used(long now) {
        usedAt = now;
    }

    String owner() {
        return credential.name().email();
    }

    @Nullable
    LiveDashboard findDashboard(int id) {
        return dashboards.get(id);
    }

    /** All its connections. */
    List<Peer> peers() {
        return Stream.of(
                        Stream.of(apps),
                        dashboards.values().stream()
                                .map(dashboard -> dashboard.guests().connected()),
                        byToken.values().stream().map(device -> device.connections))
                .flatMap(Function.identity())
                .flatMap(peers -> peers.list().stream())
                .toList();
    }

    /** Completes when nothing changes the account any more. */
    Future<Void> quiesce() {
        byToken.values().forEach(device -> device.prepareToMove(home.clock.millis()));
        return Future.join(peers().stream().map(Peer::stopReading).toList())
                .transform(stopped -> editor.finish())
                .eventually(() -> Future.join(dashboards.values().stream()
                        .map(dashboard -> dashboard.automation.stop())
                        .toList()));
    }

    int connections() {
        return connections;
    }

    void joined() {
        connections++;
    }

    void left(long now) {
        connections--;
        usedAt = now;
    }

    boolean isIdleSince(long time) {
        return connections == 0
                && usedAt <= time
                && editor.isIdle()
                && dashboards.values().stream().allMatch(dashboard -> dashboard.automation.isIdle());
    }

    void tick(long now) {
        editor.tick();
        browsers.tick(now);
        for (LiveDashboard dashboard : dashboards.values()) {
            dashboard.automation.tick(now);
            if (dashboard.isActive() && !dashboard.audience().isEmpty()) {
                dashboard.polling.tick(now);
            }
        }
    }

    /** Some state as of now, in a version above all earlier ones. */
    Cell cell(long target, int slot, boolean control, MessageLite state) {
        return Cell.newBuilder()
                .setAccount(tenure.account())
                .setTarget(target)
                .setSlot(slot)
                .setEpoch(tenure.epoch())
                .setRevision(++revision)
                .setControl(control)
                .setState(state.toByteString())
                .build();
    }

    LiveDashboard adopt(Dashboard model, Wiring wiring, Rulebook rules) {
        LiveDashboard dashboard = dashboards.get(model.id());
        if (dashboard == null) {
            dashboard = new LiveDashboard(this, model, wiring, rules);
            dashboards.put(model.id(), dashboard);
        } else {
            dashboard.automation.timetable.catchUp(home.clock.millis());
            dashboard.adopt(model, wiring, rules);
        }
        browsers.tell(dashboard, Command.UPDATE_DASHBOARD, Integer.toString(model.id()));
        return dashboard;
    }

    void remove(LiveDashboard dashboard) {
        dashboards.remove(dashboard.id());
        browsers.tell(dashboard, Command.DELETE_DASHBOARD, Integer.toString(dashboard.id()));
        dashboard.close();
    }

    /** Lets the device's token log in. */
    void admit(LiveDevice device) {
        String token = device.model().token();
        if (token != null) {
            byToken.put(token, device);
            home.tokens.add(token, tenure.account());
        }
    }

    void dismiss(LiveDevice device) {
        String token = device.model().token();
        if (token != null) {
            byToken.remove(token);
            home.tokens.remove(token);
        }
    }

    void sendHeldBack() {
        dashboards.values().forEach(dashboard -> dashboard.automation.dispatch.flush());
    }

    /** The account leaves memory, and its clients must log in again. */
    void close() {
        sendHeldBack();
        home.gatekeeper.forget(credential.name());
        peers().forEach(peer -> peer.close(Ending.NODE_LEFT));
        List.copyOf(dashboards.values()).forEach(this::remove);
    }

    private void announce(String news) {
        for (LiveDashboard dashboard : dashboards.values()) {
            if (dashboard.isActive() && dashboard.model().settings().announcesApps()) {
                dashboard
                        .devices()
                        .forEach(device -> device.connections.send(Command.INTERNAL, MessageId.INTERNAL, news));
            }
        }
    }

    private void restore(List<Cell> cells) {
        Map<Long, LiveTarget> byKey = new HashMap<>();
        dashboards.values().forEach(dashboard -> dashboard.targets().forEach(target -> byKey.put(target.key, target)));
        try {
            for (Cell cell : cells) {
                LiveTarget target = byKey.get(cell.getTarget());
                if (target != null) {
                    target.restore(cell);
                }
            }
        } catch (InvalidProtocolBufferException e) {
            close();
            throw new IllegalStateException("a stored value of account " + tenure.account() + " is damaged", e);
        }
    }
}
