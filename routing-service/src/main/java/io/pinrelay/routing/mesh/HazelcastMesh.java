package io.pinrelay.routing.mesh;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.pinrelay.core.Hop;
import io.pinrelay.core.Trouble;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The mesh on Hazelcast and the clustered event bus. One thread of its own starts, watches and stops them. */
public final class HazelcastMesh implements Mesh {
    private static final Logger log = LoggerFactory.getLogger(HazelcastMesh.class);

    private record Run(Membership membership, Bus bus) {}

    private final Vertx vertx;
    private final MeshSettings settings;
    private final ScheduledThreadPoolExecutor keeper =
            new ScheduledThreadPoolExecutor(1, task -> new Thread(task, "pinrelay-mesh"));
    private final Trouble trouble = new Trouble(HazelcastMesh.class, "Cannot rejoin the cluster");
    private volatile List<InetSocketAddress> peers = List.of();
    private volatile @Nullable Run run;
    private @Nullable ScheduledFuture<?> watch;
    private Map<UUID, Mailbox> lastSeen = Map.of();

    public HazelcastMesh(Vertx vertx, MeshSettings settings) {
        this.vertx = vertx;
        this.settings = settings;
        // The thread ends by itself once the mesh is left.
        keeper.setKeepAliveTime(1, SECONDS);
        keeper.allowCoreThreadTimeOut(true);
    }

    @Override
    public Future<Void> join(Collection<InetSocketAddress> peers, Function<Buffer, Future<Buffer>> handler) {
        peers(peers);
        Context caller = vertx.getOrCreateContext();
        Function<Buffer, Future<Buffer>> onCaller = message -> Hop.to(caller, () -> handler.apply(message));
        return onKeeper(() -> {
            stopWatching();
            restart(onCaller);
            watch = keeper.scheduleWithFixedDelay(() -> check(onCaller), 0, 500, MILLISECONDS);
        });
    }

    @Override
    public void peers(Collection<InetSocketAddress> peers) {
        this.peers = List.copyOf(peers);
    }

    @Override
    public Set<UUID> members() {
        Run current = run;
        Set<UUID> members = new HashSet<>(Set.of(settings.node()));
        if (current != null) {
            members.addAll(current.membership().others().keySet());
        }
        return members;
    }

    @Override
    public Future<Buffer> ask(UUID node, Buffer message) {
        return Future.fromCompletionStage(request(node, message).toCompletionStage(), vertx.getOrCreateContext())
                .timeout(Bus.TIMEOUT.toMillis(), MILLISECONDS);
    }

    @Override
    public void tellAll(Buffer message) {
        Run current = run;
        if (current != null) {
            current.membership().others().values().forEach(to -> current.bus().tell(to, message));
        }
    }

    @Override
    public Future<Void> leave() {
        return onKeeper(() -> {
            stopWatching();
            stop();
        });
    }

    private Future<Buffer> request(UUID node, Buffer message) {
        Run current = run;
        if (current != null) {
            Mailbox to = node.equals(settings.node())
                    ? settings.mailbox()
                    : current.membership().others().get(node);
            if (to != null) {
                return current.bus().ask(to, message);
            }
        }
        return Future.failedFuture("node " + node + " is not a member");
    }

    private Future<Void> onKeeper(Runnable work) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        keeper.execute(() -> {
            try {
                work.run();
                done.complete(null);
            } catch (Throwable e) {
                done.completeExceptionally(e);
            }
        });
        return Future.fromCompletionStage(done, vertx.getOrCreateContext());
    }

    private void check(Function<Buffer, Future<Buffer>> handler) {
        try {
            Run current = run;
            if (current == null || !current.membership().isRunning()) {
                current = restart(handler);
            }
            current.membership().lookFor(peers);
            current.membership().callRoll(current.bus()::ping);
            logChanges(current.membership().others());
        } catch (RuntimeException e) {
            trouble.report(e);
        }
    }

    private Run restart(Function<Buffer, Future<Buffer>> handler) {
        stop();
        Membership membership = new Membership(settings, peers);
        try {
            Run started = new Run(membership, new Bus(settings, membership.clusterManager(), handler));
            run = started;
            return started;
        } catch (RuntimeException e) {
            membership.close();
            throw e;
        }
    }

    private void stop() {
        Run ending = run;
        run = null;
        if (ending != null) {
            ending.membership().close();
            ending.bus().close();
        }
    }

    private void stopWatching() {
        if (watch != null) {
            watch.cancel(false);
        }
    }

    private void logChanges(Map<UUID, Mailbox> seen) {
        if (!seen.equals(lastSeen)) {
            lastSeen = seen;
            log.info(
                    "Other nodes in sight: {}",
                    seen.values().stream()
                            .map(other -> other.host() + ":" + (other.port() - 1))
                            .sorted()
                            .toList());
        }
    }
}
