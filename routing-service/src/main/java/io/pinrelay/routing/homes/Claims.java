package io.pinrelay.routing.homes;

import static java.util.stream.Collectors.toMap;

import io.pinrelay.core.Hop;
import io.pinrelay.core.lookup.Batcher;
import io.pinrelay.core.placement.NotHome;
import io.pinrelay.core.placement.Placement;
import io.pinrelay.core.placement.Tenure;
import io.pinrelay.routing.NodeIdentity;
import io.pinrelay.routing.rules.Home;
import io.pinrelay.routing.rules.Steward;
import io.pinrelay.routing.store.PlacementTable;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.sqlclient.SqlClient;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The accounts that this node has claimed. Only it moves them away for as long as its lease stands, so it knows them to
 * be here whatever a cache says, and without Postgres.
 */
final class Claims implements Placement {
    private final Context context;
    private final NodeIdentity self;
    private final Steward steward;
    private final PlacementTable table;
    private final Batcher<Long, Home> batcher = new Batcher<>(this::claimAll);
    private final Map<Long, Hint> claimed = new HashMap<>();
    private long timesForgotten;

    Claims(Context context, NodeIdentity self, Steward steward, PlacementTable table) {
        this.context = context;
        this.self = self;
        this.steward = steward;
        this.table = table;
    }

    @Override
    public Future<Tenure> claim(long account) {
        return Hop.to(
                context,
                () -> batcher.get(account)
                        .map(home -> new Tenure(
                                account, home.orElseThrow(this::refusal).epoch())));
    }

    @Override
    public Future<Set<Tenure>> lock(SqlClient transaction, Collection<Tenure> tenures) {
        return PlacementTable.lock(transaction, self.id(), tenures);
    }

    @Override
    public boolean isClustered() {
        return self.isClustered();
    }

    @Override
    public Future<Void> forget(SqlClient transaction, long account) {
        context.runOnContext(now -> claimed.remove(account));
        return PlacementTable.forget(transaction, account);
    }

    Optional<Hint> find(long account) {
        return Optional.ofNullable(claimed.get(account));
    }

    void markDrawn(long account) {
        claimed.computeIfPresent(account, (id, hint) -> new Hint(hint.node(), hint.term(), true));
    }

    void forget(Collection<Long> accounts) {
        accounts.forEach(claimed::remove);
    }

    void forgetAll() {
        timesForgotten++;
        claimed.clear();
    }

    private Future<Map<Long, Home>> claimAll(Set<Long> accounts) {
        if (!steward.isServing()) {
            return Future.succeededFuture(Map.of());
        }
        long before = timesForgotten;
        return table.claim(steward.lease(), accounts, !self.isClustered()).map(homes -> {
            if (timesForgotten != before) {
                return Map.of();
            }
            forget(accounts);
            homes.forEach(home -> claimed.put(home.account(), Hint.of(home)));
            return homes.stream().collect(toMap(Home::account, home -> home));
        });
    }

    /** A single node has nowhere else to look. */
    private RuntimeException refusal() {
        return self.isClustered() ? new NotHome() : new IllegalStateException("this node has lost its lease");
    }
}
