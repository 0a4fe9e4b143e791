package io.pinrelay.session.live;

import io.pinrelay.core.history.Recorder;
import io.pinrelay.core.jobs.Jobs;
import io.pinrelay.core.placement.NotHome;
import io.pinrelay.core.placement.RemoteNode;
import io.pinrelay.core.placement.Tenure;
import io.pinrelay.session.store.AccountLoader;
import io.pinrelay.session.store.AccountStore;
import io.pinrelay.session.store.Firings;
import io.pinrelay.session.store.StoredAccount;
import io.pinrelay.session.store.TokenDirectory;
import io.pinrelay.session.user.Credential;
import io.pinrelay.session.user.Gatekeeper;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The accounts that live on one event loop, which alone calls it. They load at first use and leave when idle. */
public final class Home {
    final AccountStore store;
    private final AccountLoader loader;
    final TokenDirectory tokens;
    final Gatekeeper gatekeeper;
    final Firings firings;
    final Jobs jobs;
    final Recorder recorder;
    final InstantSource clock;
    private final Map<Long, LiveAccount> accounts = new HashMap<>();
    private final Map<Long, Future<LiveAccount>> loading = new HashMap<>();
    private final Map<Long, Promise<LiveAccount>> leaving = new HashMap<>();
    private final Changes changes = new Changes();

    /** The loads that may still move in. A hand-over or a fence overtakes a load by taking it out of here. */
    private final Set<Long> expected = new HashSet<>();

    public Home(Backend backend, Recorder recorder, InstantSource clock) {
        loader = backend.loader();
        store = backend.store();
        tokens = backend.tokens();
        gatekeeper = backend.gatekeeper();
        firings = backend.firings();
        jobs = backend.jobs();
        this.recorder = recorder;
        this.clock = clock;
    }

    /** Fails with {@link NotHome} if the account lives elsewhere, or was just leaving. */
    public Future<LiveAccount> account(long id) {
        Promise<LiveAccount> departure = leaving.get(id);
        if (departure != null) {
            return departure.future();
        }
        LiveAccount account = accounts.get(id);
        if (account != null) {
            return Future.succeededFuture(account);
        }
        Future<LiveAccount> load = loading.get(id);
        if (load == null) {
            expected.add(id);
            load = loader.load(id, this::moveIn);
            loading.put(id, load);
            load.onComplete(done -> {
                loading.remove(id);
                expected.remove(id);
            });
        }
        return load;
    }

    /** The first half of a hand-over: logins wait, and the future completes when nothing changes the account any more. */
    public Future<Void> suspend(long id) {
        leaving.putIfAbsent(id, Promise.promise());
        return loading.getOrDefault(id, Future.succeededFuture()).transform(loaded -> {
            LiveAccount account = accounts.get(id);
            return account == null ? Future.succeededFuture() : account.quiesce();
        });
    }

    /** The hand-over waits no longer. What came after its flush would be acknowledged, and then lost. */
    public void ignoreClients(long id) {
        LiveAccount account = accounts.get(id);
        if (account != null) {
            account.peers().forEach(Peer::ignore);
        }
    }

    /** The second half: the clients go on to the new home, or are left to look for it. */
    public void release(long id, @Nullable RemoteNode next) {
        expected.remove(id);
        LiveAccount account = accounts.get(id);
        if (account != null) {
            if (next != null) {
                account.peers().forEach(peer -> peer.sendOn(next));
            }
            evict(account);
        }
        Promise<LiveAccount> departure = leaving.remove(id);
        if (departure != null) {
            departure.fail(new NotHome());
        }
    }

    /** An account that can no longer save its commands must not take any. */
    public void end(Tenure tenure) {
        LiveAccount account = accounts.get(tenure.account());
        if (account != null && account.tenure.equals(tenure)) {
            evict(account);
        }
    }

    public void evictAll() {
        expected.clear();
        List.copyOf(accounts.values()).forEach(this::evict);
    }

    /** The node is stopping, so the notices that wait for their turn go now. */
    public void sendHeldBack() {
        accounts.values().forEach(LiveAccount::sendHeldBack);
    }

    public int connections() {
        return accounts.values().stream().mapToInt(LiveAccount::connections).sum();
    }

    public List<Long> accountIds() {
        return List.copyOf(accounts.keySet());
    }

    /** Null if it is not in memory. */
    public @Nullable LiveAccount find(long id) {
        return accounts.get(id);
    }

    public void useCredential(Credential credential) {
        LiveAccount account = accounts.get(credential.account());
        if (account != null) {
            account.useCredential(credential);
        }
    }

    public void tick(long now) {
        // An account may find that it has to leave.
        List.copyOf(accounts.values()).forEach(account -> account.tick(now));
    }

    public Changes changes() {
        return changes;
    }

    /** Forgets the accounts that nobody has used since this time. Postgres must have their state. */
    public void evictIdleSince(long time) {
        accounts.values().stream()
                .filter(account -> account.isIdleSince(time))
                .toList()
                .forEach(this::evict);
    }

    boolean holds(LiveAccount account) {
        return account.equals(accounts.get(account.tenure.account()));
    }

    void evict(LiveAccount account) {
        if (accounts.remove(account.tenure.account(), account)) {
            account.close();
        }
    }

    private LiveAccount moveIn(Tenure tenure, StoredAccount stored) {
        if (!expected.contains(tenure.account())) {
            throw new NotHome();
        }
        LiveAccount account = new LiveAccount(this, tenure, stored, clock.millis());
        accounts.put(tenure.account(), account);
        return account;
    }
}
