package io.pinrelay.session;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.MeterRegistry;
import io.pinrelay.core.Capacity;
import io.pinrelay.core.Hop;
import io.pinrelay.core.history.Telemetry;
import io.pinrelay.core.jobs.Job;
import io.pinrelay.core.jobs.Jobs;
import io.pinrelay.core.metrics.Measured;
import io.pinrelay.core.placement.Tenants;
import io.pinrelay.core.placement.TunnelSettings;
import io.pinrelay.core.storage.Database;
import io.pinrelay.session.calls.Calls;
import io.pinrelay.session.calls.Handlers;
import io.pinrelay.session.link.Loop;
import io.pinrelay.session.live.Backend;
import io.pinrelay.session.live.Home;
import io.pinrelay.session.live.WebhookAnswers;
import io.pinrelay.session.login.FrontDesk;
import io.pinrelay.session.store.AccountLoader;
import io.pinrelay.session.store.AccountStore;
import io.pinrelay.session.store.Firings;
import io.pinrelay.session.store.Journal;
import io.pinrelay.session.store.RefusalLog;
import io.pinrelay.session.store.Rehearsal;
import io.pinrelay.session.store.TokenDirectory;
import io.pinrelay.session.tunnel.TunnelPort;
import io.pinrelay.session.tunnel.TunnelTls;
import io.pinrelay.session.tunnel.Tunnels;
import io.pinrelay.session.user.Bearers;
import io.pinrelay.session.user.Gatekeeper;
import io.pinrelay.session.user.Recovery;
import io.pinrelay.session.user.Users;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.VerticleBase;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Serves devices and apps: it puts a {@link Shard} on each event loop, and keeps house for them. */
public final class SessionService extends VerticleBase implements Measured {
    private static final int TICK_MILLIS = 250;

    private record Running(Sessions sessions, Journal journal, Housekeeping housekeeping, Tenancy tenancy) {}

    private final SessionSettings settings;
    private final Database database;
    private final Database values;
    private final Routing routing;
    private final Telemetry telemetry;
    private final Jobs jobs;
    private final RefusalLog refusals;
    private final Path spoolFile;
    private final InstantSource clock;
    private volatile @Nullable Running running;

    /** @param values a pool for the journal alone: a connection works on the loop of whoever opened it */
    public SessionService(
            SessionSettings settings,
            Database database,
            Database values,
            Routing routing,
            Telemetry telemetry,
            Jobs jobs,
            RefusalLog refusals,
            Path spoolFile,
            InstantSource clock) {
        this.settings = settings;
        this.database = database;
        this.values = values;
        this.routing = routing;
        this.telemetry = telemetry;
        this.jobs = jobs;
        this.refusals = refusals;
        this.spoolFile = spoolFile;
        this.clock = clock;
    }

    /** The way in, once the service has started. */
    public Sessions sessions() {
        return running().sessions();
    }

    public Tenants tenants() {
        return running().tenancy();
    }

    public Future<Void> closeConnections() {
        return sessions().shards().tell(shard -> shard.loop().closeAll());
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        List.of(running().journal(), sessions().tokens().lookups(), refusals).forEach(part -> part.bindTo(registry));
    }

    @Override
    public Future<?> start() {
        TunnelSettings tunnel = routing.tunnel();
        return tunnel == null
                ? start(null)
                : vertx.executeBlocking(() -> new TunnelTls(vertx, tunnel), false)
                        .compose(this::start);
    }

    private Future<?> start(@Nullable TunnelTls tls) {
        return Journal.open(vertx, values, routing.placement(), routing.deputies(), spoolFile)
                .compose(journal -> run(journal, tls)
                        .compose(started -> tls == null ? Future.succeededFuture() : prepareForPeers(tls))
                        .recover(cause -> journal.close().transform(closed -> Future.failedFuture(cause))));
    }

    /** The shards' verticles are undeployed by now, but their loops still run. */
    @Override
    public Future<?> stop() {
        return running().housekeeping().stop(vertx);
    }

    /** In a rolling restart a node is handed busy accounts the moment it is up, so it warms up first. */
    private Future<Void> prepareForPeers(TunnelTls tls) {
        Future<?> formats = vertx.executeBlocking(Rehearsal::play, false);
        return vertx.deployVerticle(new TunnelPort(sessions(), tls))
                .compose(listening -> Future.join(
                                formats,
                                database.fill(),
                                values.fill(),
                                sessions().shards().ask(shard -> shard.tunnels().rehearse()))
                        .<Void>mapEmpty()
                        .otherwiseEmpty());
    }

    private Future<Running> run(Journal journal, @Nullable TunnelTls tls) {
        Users users = new Users(vertx, database);
        AccountLoader loader = new AccountLoader(
                context,
                database,
                routing.placement(),
                () -> running().tenancy().caughtUp());
        AccountStore store = new AccountStore(database, routing.placement(), telemetry);
        TokenDirectory tokens = new TokenDirectory(context, database, routing.cache());
        Gatekeeper gatekeeper = new Gatekeeper(users, settings, clock);
        Firings firings = new Firings(context, database, routing.placement(), jobs);
        Backend backend = new Backend(loader, store, firings, tokens, gatekeeper, jobs);
        Function<Context, Shard> newShard = own -> {
            Loop loop = new Loop(own, clock, Capacity.OF_THIS_PROCESS.sharedBy(settings.loops()));
            loop.traffic().reportTo(refusals);
            return new Shard(loop, new Home(backend, telemetry.recorder(), clock), new Tunnels(loop, tls));
        };
        return Future.all(Stream.generate(() -> deploy(newShard))
                        .limit(settings.loops())
                        .toList())
                .map(deployed -> {
                    Shards shards = new Shards(List.copyOf(deployed.<Shard>list()));
                    FrontDesk frontDesk = new FrontDesk(routing.router(), shards, clock);
                    Housekeeping housekeeping = new Housekeeping(shards, journal, clock);
                    housekeeping.start(vertx);
                    Calls calls = new Calls(vertx, routing.router(), shards);
                    Recovery recovery = new Recovery(users, gatekeeper, calls, jobs, null, clock);
                    Sessions sessions = new Sessions(
                            settings,
                            shards,
                            frontDesk,
                            tokens,
                            gatekeeper,
                            new Bearers(database, gatekeeper, clock),
                            recovery,
                            refusals,
                            telemetry,
                            calls);
                    Tenancy tenancy = new Tenancy(context, shards, housekeeping, journal, calls);
                    AccessWatch access = new AccessWatch(database, shards, tenancy);
                    access.start(vertx);
                    Eraser eraser = new Eraser(database, shards, tenancy, routing.placement(), telemetry, jobs);
                    Handlers.register(calls, sessions, access, eraser);
                    running = new Running(sessions, journal, housekeeping, tenancy);
                    new ImportWatch(database, shards, tenancy).start(vertx);
                    new Waker(database, routing.router(), shards).start(vertx);
                    jobs.onAnswer((job, answer) -> deliver(shards.of(job.getAccount()), job, answer));
                    return running;
                });
    }

    private static Future<Optional<String>> deliver(Shard shard, Job webhook, byte[] answer) {
        return Hop.to(
                shard.loop().context(),
                () -> Future.succeededFuture(WebhookAnswers.deliver(shard.home(), webhook, answer)));
    }

    /** Vert.x gives each verticle the next event loop in turn. */
    private Future<Shard> deploy(Function<Context, Shard> newShard) {
        Promise<Shard> made = Promise.promise();
        return vertx.deployVerticle(own -> {
                    Shard shard = newShard.apply(own);
                    vertx.setPeriodic(TICK_MILLIS, timer -> shard.tick());
                    made.complete(shard);
                    return made.future();
                })
                .compose(deployed -> made.future());
    }

    private Running running() {
        return requireNonNull(running, "not started");
    }
}
