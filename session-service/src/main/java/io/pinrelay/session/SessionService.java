package io.pinrelay.session;

import static java.util.Objects.requireNonNull;

import io.pinrelay.core.Limits;
import io.pinrelay.core.history.Telemetry;
import io.pinrelay.core.placement.Placement;
import io.pinrelay.core.storage.Database;
import io.pinrelay.session.link.Loop;
import io.pinrelay.session.live.Home;
import io.pinrelay.session.store.AccountStore;
import io.pinrelay.session.store.Journal;
import io.pinrelay.session.store.TokenDirectory;
import io.pinrelay.session.user.Gatekeeper;
import io.pinrelay.session.user.Users;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.VerticleBase;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Serves devices and apps: it puts a {@link Shard} on each event loop, and keeps house for them. */
public final class SessionService extends VerticleBase {
    private static final int TICK_MILLIS = 250;

    private final SessionSettings settings;
    private final Database database;
    private final Placement placement;
    private final Telemetry telemetry;
    private final Path spoolFile;
    private final InstantSource clock;
    private @Nullable Sessions sessions;
    private @Nullable Housekeeping housekeeping;

    public SessionService(
            SessionSettings settings,
            Database database,
            Placement placement,
            Telemetry telemetry,
            Path spoolFile,
            InstantSource clock) {
        this.settings = settings;
        this.database = database;
        this.placement = placement;
        this.telemetry = telemetry;
        this.spoolFile = spoolFile;
        this.clock = clock;
    }

    /** The way in, once the service has started. */
    public Sessions sessions() {
        return requireNonNull(sessions);
    }

    @Override
    public Future<?> start() {
        Users users = new Users(vertx, database);
        AccountStore store = new AccountStore(vertx, database, placement, telemetry);
        TokenDirectory tokens = new TokenDirectory(context, database);
        Gatekeeper gatekeeper = new Gatekeeper(users, settings, clock);
        Function<Context, Shard> newShard = loop -> new Shard(
                loop,
                new Loop(loop, clock, Limits.ANONYMOUS_CONNECTIONS / settings.loops()),
                new Home(store, tokens, gatekeeper, telemetry.recorder(), clock));
        return Journal.open(vertx, database, placement, spoolFile)
                .compose(journal -> Future.all(Stream.generate(() -> deploy(newShard))
                                .limit(settings.loops())
                                .toList())
                        .map(all -> {
                            List<Shard> shards = all.list();
                            sessions = new Sessions(settings, List.copyOf(shards), tokens, gatekeeper, telemetry);
                            housekeeping = new Housekeeping(sessions, journal, users, clock);
                            housekeeping.start(vertx);
                            return shards;
                        }));
    }

    /** The shards' verticles are undeployed by now, but their loops still run. */
    @Override
    public Future<?> stop() {
        return requireNonNull(housekeeping).stop(vertx);
    }

    /** Vert.x gives each verticle the next event loop in turn. */
    private Future<Shard> deploy(Function<Context, Shard> newShard) {
        Promise<Shard> made = Promise.promise();
        return vertx.deployVerticle(loop -> {
                    Shard shard = newShard.apply(loop);
                    vertx.setPeriodic(TICK_MILLIS, timer -> shard.tick());
                    made.complete(shard);
                    return made.future();
                })
                .compose(deployed -> made.future());
    }
}
