package io.pinrelay.session;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.pinrelay.core.metrics.LoopLag;
import io.pinrelay.core.metrics.Measured;
import io.pinrelay.session.link.Traffic.Totals;
import io.pinrelay.session.live.Ending;
import io.pinrelay.session.live.Roll;
import io.vertx.core.Future;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToLongFunction;

/** The connections and messages of all shards. For each scrape every loop copies its own figures; one that is stuck keeps its last. */
public final class ShardMeters implements Measured {
    private record Reading(Totals traffic, Map<String, Integer> connections, int tunnels, int accounts) {}

    private final Shards shards;
    private final Map<Shard, Reading> readings = new ConcurrentHashMap<>();

    public ShardMeters(Shards shards) {
        this.shards = shards;
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        for (String kind : List.of("device", "app", "guest")) {
            gauge(
                            "connections",
                            "Clients that are logged in to accounts here",
                            own -> own.connections().getOrDefault(kind, 0))
                    .tag("kind", kind)
                    .register(registry);
        }
        gauge("tunnels", "Clients that pass through to another node", Reading::tunnels)
                .register(registry);
        gauge("accounts.loaded", "Accounts in memory", Reading::accounts).register(registry);
        counter("messages.received", "Frames and packets from clients", Totals::received)
                .register(registry);
        counter("messages.sent", "Frames and packets to clients", Totals::sent).register(registry);
        Map.<String, ToLongFunction<Totals>>of(
                        "over_quota", Totals::droppedOverQuota, "too_large", Totals::droppedTooLarge)
                .forEach((reason, count) -> counter(
                                "messages.dropped", "Frames and packets that were not passed on", count)
                        .tag("reason", reason)
                        .register(registry));
        counter("redirects", "Devices that were told to connect to another node", endedBy(Ending.REDIRECTED))
                .register(registry);
        for (Ending why : Ending.values()) {
            counter("connections.ended", "Connections that have ended", endedBy(why))
                    .tag("reason", why.name().toLowerCase(Locale.ROOT))
                    .register(registry);
        }
        new LoopLag(shards.all().stream().map(shard -> shard.loop().context()).toList()).bindTo(registry);
    }

    @Override
    public Future<?> refresh() {
        return shards.tell(shard -> readings.put(
                shard,
                new Reading(
                        shard.loop().traffic().totals(),
                        Roll.count(shard.home()),
                        shard.tunnels().count(),
                        shard.home().accountIds().size())));
    }

    private Gauge.Builder<?> gauge(String name, String description, ToLongFunction<Reading> figure) {
        return Gauge.builder("pinrelay." + name, this, own -> own.sum(figure)).description(description);
    }

    private FunctionCounter.Builder<?> counter(String name, String description, ToLongFunction<Totals> figure) {
        return FunctionCounter.builder(
                        "pinrelay." + name, this, own -> own.sum(reading -> figure.applyAsLong(reading.traffic())))
                .description(description);
    }

    private long sum(ToLongFunction<Reading> figure) {
        return readings.values().stream().mapToLong(figure).sum();
    }

    private static ToLongFunction<Totals> endedBy(Ending why) {
        return traffic -> traffic.ended().getOrDefault(why, 0L);
    }
}
