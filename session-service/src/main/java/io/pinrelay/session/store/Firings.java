package io.pinrelay.session.store;

import io.pinrelay.core.Hop;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.jobs.Jobs;
import io.pinrelay.core.lookup.Batcher;
import io.pinrelay.core.placement.NotHome;
import io.pinrelay.core.placement.Placement;
import io.pinrelay.core.placement.Tenure;
import io.pinrelay.core.storage.Database;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Claims the firings of timers, behind the fence. Many share a transaction, since many timers are set to the full hour. */
public final class Firings {
    /** A claimant that comes again, after a commit of unknown outcome, is granted its firing again. */
    private static final String CLAIM = """
            insert into session.firing as known (account, dashboard, rule, instant, claimant)
            select * from unnest($1::bigint[], $2::int[], $3::bigint[], $4::bigint[], $5::bigint[])
            on conflict (account, dashboard, rule, instant) do update set repeated = true
            where known.claimant = excluded.claimant
            returning claimant, repeated
            """;

    private static final String FORGET_OLD =
            "delete from session.firing where account = any($1) and claimed_at < now() - interval '2 days'";

    /**
     * One rule at one instant.
     *
     * @param claimant a random number that stays the same in every attempt
     * @param cells the values that it writes, which are stored with the claim, as are its jobs. No two are for one pin
     */
    public record Firing(int dashboard, long rule, long instant, long claimant, List<Cell> cells, List<Job> jobs) {}

    private record Claim(Tenure tenure, List<Firing> firings) {}

    private final Context context;
    private final Database database;
    private final Placement placement;
    private final Jobs jobs;
    private final Batcher<Claim, Set<Long>> batches = new Batcher<>(this::claimAll);

    public Firings(Context context, Database database, Placement placement, Jobs jobs) {
        this.context = context;
        this.database = database;
        this.placement = placement;
        this.jobs = jobs;
    }

    /** Gives the claimants of the firings that nobody else has had. Fails with {@link NotHome} if the tenure is over. */
    public Future<Set<Long>> claim(Tenure tenure, List<Firing> firings) {
        return Hop.to(
                context,
                () -> batches.get(new Claim(tenure, firings)).map(granted -> granted.orElseThrow(NotHome::new)));
    }

    private Future<Map<Claim, Set<Long>>> claimAll(Set<Claim> claims) {
        List<Tenure> tenures = claims.stream().map(Claim::tenure).distinct().toList();
        return database.transaction(transaction -> placement
                .lock(transaction, tenures)
                .compose(lasting -> {
                    List<Claim> valid = claims.stream()
                            .filter(claim -> lasting.contains(claim.tenure()))
                            .toList();
                    return store(transaction, valid)
                            .map(granted -> valid.stream().collect(Collectors.toMap(claim -> claim, claim -> granted)));
                }));
    }

    private Future<Set<Long>> store(SqlClient transaction, List<Claim> claims) {
        List<Firing> firings =
                claims.stream().flatMap(claim -> claim.firings().stream()).toList();
        Long[] accounts = claims.stream()
                .flatMap(claim ->
                        claim.firings().stream().map(firing -> claim.tenure().account()))
                .toArray(Long[]::new);
        Tuple columns = Tuple.of(
                accounts,
                firings.stream().map(Firing::dashboard).toArray(Integer[]::new),
                firings.stream().map(Firing::rule).toArray(Long[]::new),
                firings.stream().map(Firing::instant).toArray(Long[]::new),
                firings.stream().map(Firing::claimant).toArray(Long[]::new));
        return CellTable.lock(transaction, accounts)
                .compose(locked -> transaction
                        .preparedQuery(FORGET_OLD)
                        .execute(Tuple.tuple().addArrayOfLong(accounts)))
                .compose(forgotten -> transaction.preparedQuery(CLAIM).execute(columns))
                .compose(rows -> {
                    Map<Long, Boolean> repeated =
                            rows.stream().collect(Collectors.toMap(row -> row.getLong(0), row -> row.getBoolean(1)));
                    List<Firing> fresh = firings.stream()
                            .filter(firing -> !repeated.getOrDefault(firing.claimant(), true))
                            .toList();
                    return storeEffects(transaction, fresh).map(repeated.keySet());
                });
    }

    private Future<Void> storeEffects(SqlClient transaction, List<Firing> firings) {
        List<Cell> cells =
                firings.stream().flatMap(firing -> firing.cells().stream()).toList();
        List<Job> work =
                firings.stream().flatMap(firing -> firing.jobs().stream()).toList();
        return CellTable.write(transaction, cells)
                .compose(written -> work.isEmpty() ? Future.succeededFuture() : jobs.submit(transaction, work));
    }
}
