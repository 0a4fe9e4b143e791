package io.pinrelay.routing.store;

import io.pinrelay.core.placement.Eviction;
import io.pinrelay.core.placement.Tenure;
import io.vertx.core.Future;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.util.Collection;
import java.util.List;

/** Raises the epochs of accounts, and leaves their homes as they are. */
public final class Evictions implements Eviction {
    // An account that was never placed gets a row for a moment. Its first claim then waits for the transaction too.
    private static final String RAISE = """
            insert into routing.placement as p (account, node, term, epoch, region)
            select account, gen_random_uuid(), 0, 0, '' from unnest($1::bigint[]) account order by account
            on conflict (account) do update set epoch = p.epoch + 1
            returning account, epoch - 1 as ended""";

    private static final String UNPLACE = "delete from routing.placement where account = any($1) and epoch = 0";

    @Override
    public Future<List<Tenure>> evict(SqlClient transaction, Collection<Long> accounts) {
        Tuple ids = Tuple.tuple().addArrayOfLong(accounts.toArray(Long[]::new));
        return transaction
                .preparedQuery(RAISE)
                .execute(ids)
                .compose(raised -> transaction
                        .preparedQuery(UNPLACE)
                        .execute(ids)
                        .map(raised.stream()
                                .map(row -> new Tenure(row.getLong("account"), row.getLong("ended")))
                                .filter(tenure -> tenure.epoch() > 0)
                                .toList()));
    }
}
