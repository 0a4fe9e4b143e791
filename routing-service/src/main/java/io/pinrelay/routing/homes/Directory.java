package io.pinrelay.routing.homes;

import static java.util.stream.Collectors.toMap;

import io.pinrelay.core.lookup.Lookup;
import io.pinrelay.core.lookup.SharedCache;
import io.pinrelay.core.metrics.Measured;
import io.pinrelay.routing.rules.Home;
import io.pinrelay.routing.rules.NodeRecord;
import io.pinrelay.routing.rules.Steward;
import io.pinrelay.routing.store.PlacementTable;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Looks homes up, gives one to each account that has none, and keeps all nodes' caches told. */
final class Directory {
    private static final int ORPHANS_PER_STATEMENT = 1_000;

    private final Steward steward;
    private final PlacementTable table;
    private final Peers peers;
    private final Lookup lookup;

    Directory(Context context, Steward steward, PlacementTable table, Peers peers, SharedCache cache) {
        this.steward = steward;
        this.table = table;
        this.peers = peers;
        lookup = new Lookup(
                context,
                "home",
                cache,
                keys -> readOrPlace(keys.stream().map(Long::valueOf).toList()).map(Directory::hints));
    }

    Future<Optional<Hint>> find(long account, boolean fresh) {
        String key = Long.toString(account);
        return (fresh ? lookup.fresh(key) : lookup.find(key)).map(text -> text.flatMap(Hint::parse));
    }

    /** By Postgres. The account gets a home first if it has none, and a node is ready. */
    Future<Optional<Home>> homeOf(long account) {
        return readOrPlace(List.of(account))
                .map(homes -> homes.stream().filter(home -> !home.orphaned()).findAny());
    }

    Measured lookups() {
        return lookup;
    }

    Future<List<Long>> ownAmong(List<Long> accounts) {
        UUID self = steward.view().self().id();
        return readOrPlace(accounts)
                .map(homes -> homes.stream()
                        .filter(home -> !home.orphaned() && home.node().equals(self))
                        .map(Home::account)
                        .toList());
    }

    /** Gives the accounts the best of the candidates, and returns the new homes of those that did move. */
    Future<List<Home>> place(List<Home> accounts, List<NodeRecord> candidates) {
        return table.move(steward.balance().choose(Pulse.now(), accounts, candidates))
                .onSuccess(this::publish);
    }

    Future<Void> placeOrphans() {
        return table.orphans(ORPHANS_PER_STATEMENT)
                .compose(orphans -> place(orphans, steward.view().candidates()))
                .compose(placed -> placed.isEmpty() ? Future.succeededFuture() : placeOrphans());
    }

    void publish(List<Home> changed) {
        if (!changed.isEmpty()) {
            Map<String, String> hints = hints(changed);
            lookup.publish(hints);
            peers.tellPlaced(hints);
        }
    }

    void learn(Map<String, String> hints) {
        hints.forEach(lookup::hint);
    }

    static Map<String, String> hints(List<Home> homes) {
        return homes.stream()
                .filter(home -> !home.orphaned())
                .collect(toMap(
                        home -> Long.toString(home.account()),
                        home -> Hint.of(home).text()));
    }

    private Future<List<Home>> readOrPlace(List<Long> accounts) {
        String region = steward.view().self().region();
        return table.read(accounts).compose(stored -> {
            Map<Long, Home> homes = new HashMap<>();
            stored.forEach(home -> homes.put(home.account(), home));
            accounts.forEach(account -> homes.putIfAbsent(account, Home.none(account, region)));
            List<Home> homeless = homes.values().stream().filter(Home::orphaned).toList();
            return place(homeless, steward.view().candidates()).compose(placed -> {
                if (placed.size() < homeless.size()) {
                    // Another node may have been quicker.
                    return table.read(accounts);
                }
                placed.forEach(home -> homes.put(home.account(), home));
                return Future.succeededFuture(List.copyOf(homes.values()));
            });
        });
    }
}
