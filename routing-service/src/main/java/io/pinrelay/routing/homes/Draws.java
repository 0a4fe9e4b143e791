package io.pinrelay.routing.homes;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.pinrelay.core.lookup.Batcher;
import io.pinrelay.routing.rules.Home;
import io.pinrelay.routing.rules.Steward;
import io.pinrelay.routing.store.PlacementTable;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Draws an account to this node's region when its first device enters here. */
final class Draws {
    /** A device waits three seconds for the answer to its login. */
    private static final long PATIENCE_MILLIS = 2_000;

    private final Steward steward;
    private final PlacementTable table;
    private final Directory directory;
    private final Claims claims;
    private final Peers peers;
    private final Batcher<Long, Boolean> batcher = new Batcher<>(this::drawAll);

    Draws(Steward steward, PlacementTable table, Directory directory, Claims claims, Peers peers) {
        this.steward = steward;
        this.table = table;
        this.directory = directory;
        this.claims = claims;
        this.peers = peers;
    }

    /** Never fails: the caches then name the home, new or old. A home that is slow to let go does so later. */
    Future<?> draw(long account) {
        return batcher.get(account).timeout(PATIENCE_MILLIS, MILLISECONDS).otherwiseEmpty();
    }

    private Future<Map<Long, Boolean>> drawAll(Set<Long> accounts) {
        return table.draw(accounts, region())
                .compose(drawn -> table.read(accounts))
                .compose(homes -> {
                    accounts.forEach(claims::markDrawn);
                    directory.publish(homes);
                    Map<UUID, List<Long>> abroad = homes.stream()
                            .filter(this::isAbroad)
                            .collect(groupingBy(Home::node, mapping(Home::account, toList())));
                    return Future.join(abroad.entrySet().stream()
                            .map(entry -> peers.askToRelease(entry.getKey(), entry.getValue())
                                    .onSuccess(directory::learn))
                            .toList());
                })
                .timeout(PATIENCE_MILLIS, MILLISECONDS)
                .map(Map.of());
    }

    private boolean isAbroad(Home home) {
        return !home.orphaned()
                && home.region().equals(region())
                && steward.view().nodes().stream()
                        .anyMatch(node ->
                                node.id().equals(home.node()) && !node.region().equals(region()));
    }

    private String region() {
        return steward.view().self().region();
    }
}
