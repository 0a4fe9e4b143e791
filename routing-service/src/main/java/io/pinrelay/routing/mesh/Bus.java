package io.pinrelay.routing.mesh;

import io.pinrelay.core.StartFailure;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.eventbus.EventBusOptions;
import io.vertx.core.eventbus.Message;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.ClientAuth;
import io.vertx.core.spi.cluster.ClusterManager;
import java.time.Duration;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * The clustered event bus, on a Vert.x of its own that can be thrown away. Opening and closing block; any thread may
 * call the rest. Futures complete on the bus's thread, or never if it closes first.
 */
final class Bus implements AutoCloseable {
    static final Duration TIMEOUT = Duration.ofSeconds(5);

    private static final Logger log = LoggerFactory.getLogger(Bus.class);

    private final Vertx vertx;
    private final Context context;
    private final Function<Buffer, Future<Buffer>> handler;
    private final DeliveryOptions delivery = new DeliveryOptions().setSendTimeout(TIMEOUT.toMillis());

    Bus(MeshSettings settings, ClusterManager manager, Function<Buffer, Future<Buffer>> handler) {
        this.handler = handler;
        Mailbox self = settings.mailbox();
        vertx = Vertx.builder()
                .with(options(settings))
                .withClusterManager(manager)
                .buildClustered()
                .recover(e -> Future.failedFuture(new StartFailure(
                        "cannot open the event bus on " + self.host() + ":" + self.port() + ": " + e.getMessage(), e)))
                .await();
        vertx.exceptionHandler(Bus::report);
        context = vertx.getOrCreateContext();
        vertx.eventBus().consumer(self.address(), this::answer).completion().await();
    }

    Future<Buffer> ask(Mailbox to, Buffer message) {
        return request(to, message);
    }

    /** Answered by the other node's bus, however busy the node is. */
    Future<?> ping(Mailbox to) {
        return request(to, null);
    }

    void tell(Mailbox to, Buffer message) {
        context.runOnContext(_ -> vertx.eventBus().send(to.address(), message));
    }

    @Override
    public void close() {
        vertx.close().await();
    }

    private Future<Buffer> request(Mailbox to, @Nullable Buffer message) {
        Promise<Buffer> answer = Promise.promise();
        context.runOnContext(_ -> vertx.eventBus()
                .<Buffer>request(to.address(), message, delivery)
                .map(Message::body)
                .onComplete(answer));
        return answer.future();
    }

    private void answer(Message<Buffer> message) {
        if (message.body() == null) {
            message.reply(null);
        } else {
            Future.fromCompletionStage(handler.apply(message.body()).toCompletionStage(), context)
                    .onComplete(message::reply, failure -> message.fail(0, failure.toString()));
        }
    }

    /** Vert.x throws this for each write to a peer that has just died, since its SendContext.tryFail always says false. */
    private static void report(Throwable unhandled) {
        boolean lostWrite = unhandled instanceof IllegalStateException
                && "Promise already completed".equals(unhandled.getMessage());
        log.atLevel(lostWrite ? Level.DEBUG : Level.ERROR)
                .setCause(unhandled)
                .log("Unhandled exception on the event bus");
    }

    private static VertxOptions options(MeshSettings settings) {
        EventBusOptions bus = new EventBusOptions()
                .setHost(settings.mailbox().host())
                .setPort(settings.mailbox().port())
                .setSsl(true)
                .setEnabledSecureTransportProtocols(Set.of("TLSv1.3"))
                .setKeyCertOptions(settings.identity())
                .setTrustOptions(settings.authority())
                .setTrustAll(false)
                .setClientAuth(ClientAuth.REQUIRED)
                // A node is a member a moment before its bus listens.
                .setReconnectAttempts(10)
                .setReconnectInterval(200)
                // A connection that a cut has left hanging is replaced, sooner than TCP would revive it.
                .setConnectTimeout(2000)
                .setClusterPingInterval(1000)
                .setClusterPingReplyInterval(TIMEOUT.toMillis())
                .setReadIdleTimeout(30);
        return new VertxOptions()
                .setEventBusOptions(bus)
                .setEventLoopPoolSize(1)
                .setWorkerPoolSize(1)
                .setInternalBlockingPoolSize(1)
                .setFileSystemOptions(
                        new FileSystemOptions().setFileCachingEnabled(false).setClassPathResolvingEnabled(false));
    }
}
