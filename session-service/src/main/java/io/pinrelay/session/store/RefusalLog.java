package io.pinrelay.session.store;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.util.NetUtil;
import io.pinrelay.core.Hop;
import io.pinrelay.core.Trouble;
import io.pinrelay.core.account.RefusedLogins;
import io.pinrelay.core.metrics.Measured;
import io.pinrelay.core.net.Origin;
import io.pinrelay.core.storage.Database;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.time.InstantSource;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/**
 * Gathers refused logins, and writes them to Postgres every two seconds. However many come, that is one statement of
 * some fifty rows, and the table keeps the newest thousand.
 */
public final class RefusalLog extends VerticleBase implements RefusedLogins, Measured {
    private static final int ADDRESSES_PER_WRITE = 50;
    private static final int KEPT = 1_000;
    private static final int WRITE_MILLIS = 2_000;
    private static final String UNLISTED = "";

    private static final String WRITE = """
            insert into session.refused_login as stored (node, address, transport, reason, first_at, last_at, times)
            select $1, * from unnest($2::text[], $3::text[], $4::text[], $5::bigint[], $6::bigint[], $7::bigint[])
            on conflict (node, address, transport, reason) do update
            set last_at = excluded.last_at, times = stored.times + excluded.times""";

    private static final String TRIM = """
            delete from session.refused_login
            where ctid = any(array(select ctid from session.refused_login order by last_at desc, times desc offset $1))""";

    private static final String READ = "select * from session.refused_login order by last_at desc, times desc limit $1";

    private record Key(String address, String transport, Reason reason) {}

    private record Run(long first, long last, long times) {
        Run and(Run other) {
            return new Run(Math.min(first, other.first), Math.max(last, other.last), times + other.times);
        }
    }

    private final Database database;
    private final String node;
    private final InstantSource clock;
    private final Map<Reason, LongAdder> totals = new EnumMap<>(Reason.class);
    private final SharedRun writing = new SharedRun(this::write);
    private final Trouble trouble = new Trouble(RefusalLog.class, "Cannot write refused logins to Postgres");
    private Map<Key, Run> waiting = new HashMap<>();

    /** @param node this node's name */
    public RefusalLog(Database database, String node, InstantSource clock) {
        this.database = database;
        this.node = node;
        this.clock = clock;
        Stream.of(Reason.values()).forEach(reason -> totals.put(reason, new LongAdder()));
    }

    @Override
    public Future<?> start() {
        vertx.setPeriodic(WRITE_MILLIS, due -> writing.run());
        return Future.succeededFuture();
    }

    /** They are not worth a long wait for Postgres. */
    @Override
    public Future<?> stop() {
        return writing.run().timeout(1, TimeUnit.SECONDS).otherwiseEmpty();
    }

    @Override
    public void add(Origin origin, String transport, Reason reason) {
        long now = clock.millis();
        requireNonNull(totals.get(reason)).increment();
        keep(new Key(NetUtil.toAddressString(origin.client()), transport, reason), new Run(now, now, 1));
    }

    @Override
    public Future<List<Entry>> recent(int most) {
        return Hop.to(context, () -> writing.run().mapEmpty())
                .compose(written -> database.query(READ, Tuple.of(most)))
                .map(rows -> rows.stream().map(RefusalLog::entry).toList());
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        totals.forEach((reason, total) -> FunctionCounter.builder("pinrelay.logins.refused", total, LongAdder::sum)
                .description("Logins that were refused, by any transport")
                .tag("reason", reason.label())
                .register(registry));
    }

    private synchronized void keep(Key key, Run run) {
        boolean hasRoom = waiting.size() < ADDRESSES_PER_WRITE || waiting.containsKey(key);
        waiting.merge(hasRoom ? key : new Key(UNLISTED, key.transport(), key.reason()), run, Run::and);
    }

    private synchronized Map<Key, Run> takeWaiting() {
        Map<Key, Run> taken = waiting;
        waiting = new HashMap<>();
        return taken;
    }

    private Future<?> write() {
        Map<Key, Run> runs = takeWaiting();
        if (runs.isEmpty()) {
            return Future.succeededFuture();
        }
        Tuple columns = Tuple.of(
                node,
                runs.keySet().stream().map(Key::address).toArray(String[]::new),
                runs.keySet().stream().map(Key::transport).toArray(String[]::new),
                runs.keySet().stream().map(key -> key.reason().label()).toArray(String[]::new),
                runs.values().stream().map(Run::first).toArray(Long[]::new),
                runs.values().stream().map(Run::last).toArray(Long[]::new),
                runs.values().stream().map(Run::times).toArray(Long[]::new));
        return database.query(WRITE, columns)
                .onFailure(cause -> runs.forEach(this::keep))
                .compose(written -> database.query(TRIM, Tuple.of(KEPT)))
                .onFailure(trouble::report);
    }

    private static Entry entry(Row row) {
        String address = row.getString("address");
        return new Entry(
                row.getLong("last_at"),
                row.getLong("first_at"),
                row.getLong("times"),
                row.getString("node"),
                address.equals(UNLISTED) ? null : address,
                row.getString("transport"),
                row.getString("reason"));
    }
}
