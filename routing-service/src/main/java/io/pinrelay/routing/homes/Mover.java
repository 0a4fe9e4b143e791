package io.pinrelay.routing.homes;

import io.pinrelay.core.placement.RemoteNode;
import io.pinrelay.core.placement.Tenants;
import io.pinrelay.routing.rules.Home;
import io.pinrelay.routing.rules.NodeRecord;
import io.pinrelay.routing.rules.Steward;
import io.pinrelay.routing.store.PlacementTable;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Hands this node's accounts to others, one batch at a time. Each method gives the new homes of those that moved. */
final class Mover {
    private final Steward steward;
    private final Pulse pulse;
    private final PlacementTable table;
    private final Directory directory;
    private final Claims claims;
    private final Supplier<Tenants> tenants;
    private Future<?> last = Future.succeededFuture();

    Mover(
            Steward steward,
            Pulse pulse,
            PlacementTable table,
            Directory directory,
            Claims claims,
            Supplier<Tenants> tenants) {
        this.steward = steward;
        this.pulse = pulse;
        this.table = table;
        this.directory = directory;
        this.claims = claims;
        this.tenants = tenants;
    }

    Future<List<Home>> shed(Set<String> regions, Set<String> nodes, int limit) {
        return inTurn(() ->
                table.accounts(steward.view().self(), regions, nodes, limit).compose(this::handOverNow));
    }

    /** Moves those of the accounts that belong to another node or region, if a node is ready there. */
    Future<List<Home>> release(Collection<Long> accounts) {
        return inTurn(() -> ownOf(accounts)
                .compose(homes -> handOverNow(homes.stream()
                        .filter(this::hasBetterHome)
                        .map(Home::account)
                        .toList())));
    }

    Future<List<Home>> handOver(List<Long> accounts) {
        return inTurn(() -> handOverNow(accounts));
    }

    private Future<List<Home>> inTurn(Supplier<Future<List<Home>>> work) {
        Future<List<Home>> done = last.transform(before -> work.get());
        last = done;
        return done;
    }

    private Future<List<Home>> handOverNow(List<Long> accounts) {
        if (accounts.isEmpty() || steward.view().otherCandidates().isEmpty()) {
            return Future.succeededFuture(List.of());
        }
        List<Home> moved = new ArrayList<>();
        return tenants.get()
                .handOver(accounts, () -> pulse.here(() -> moveAll(accounts, moved)))
                .map(moved);
    }

    /** A node that was chosen may have begun to drain since the last reading. The next one tells. */
    private Future<Map<Long, RemoteNode>> moveAll(List<Long> accounts, List<Home> moved) {
        claims.forget(accounts);
        return move(accounts, moved)
                .compose(all -> all ? Future.succeededFuture() : pulse.next().compose(read -> move(accounts, moved)))
                .onComplete(done -> claims.forget(accounts))
                .map(done -> moved.stream()
                        .collect(Collectors.toMap(
                                Home::account, home -> steward.view().wayTo(home.node()), (first, last) -> last)));
    }

    /** Tells whether all have left. */
    private Future<Boolean> move(List<Long> accounts, List<Home> moved) {
        return ownOf(accounts)
                .compose(own -> directory
                        .place(own, steward.view().otherCandidates())
                        .onSuccess(moved::addAll)
                        .map(placed -> placed.size() == own.size()));
    }

    private Future<List<Home>> ownOf(Collection<Long> accounts) {
        return table.read(accounts)
                .map(homes -> homes.stream()
                        .filter(home -> !home.orphaned()
                                && home.node().equals(steward.lease().node()))
                        .toList());
    }

    private boolean hasBetterHome(Home home) {
        NodeRecord self = steward.view().self();
        return steward.view().otherCandidates().stream().anyMatch(other -> home.fit(other) > home.fit(self));
    }
}
