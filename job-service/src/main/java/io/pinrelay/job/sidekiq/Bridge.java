package io.pinrelay.job.sidekiq;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.pinrelay.core.KafkaSettings;
import io.pinrelay.core.storage.Database;
import io.pinrelay.job.store.Outbox;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.ThreadingModel;
import io.vertx.core.VerticleBase;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.internal.VertxInternal;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hands jobs to Sidekiq, from the outbox or by way of Kafka. Any number may run at once. It starts whether or not Redis
 * and Kafka are up.
 */
@SuppressWarnings("NullAway.Init") // The rest is made by start().
public final class Bridge extends VerticleBase {
    /** After this, a stop leaves the rest to the leases, which run out by themselves. */
    public static final int SECONDS_TO_STOP = 2;

    private static final String POOL = "pinrelay-sidekiq";
    private static final int THREADS = 3;

    private final SidekiqSettings settings;
    private final @Nullable KafkaSettings kafka;
    private final Database database;
    private final InstantSource clock;
    private final List<Loop> loops = new ArrayList<>();
    private SidekiqQueue queue;
    private Handover handover;
    private @Nullable Topic topic;

    public Bridge(SidekiqSettings settings, @Nullable KafkaSettings kafka, Database database, InstantSource clock) {
        this.settings = settings;
        this.kafka = kafka;
        this.database = database;
        this.clock = clock;
    }

    /** On threads of its own, since a batch takes milliseconds and Kafka's clients block. Gives the deployment's id. */
    public Future<String> deployOn(Vertx host) {
        // This keeps the threads until Vert.x closes, for the answers that come after a stop has given up on them.
        // Vert.x closes an executor that nothing refers to, hence the hook.
        WorkerExecutor threads = host.createSharedWorkerExecutor(POOL, THREADS);
        ((VertxInternal) host).addCloseHook(closed -> threads.close().onComplete(closed));
        return host.deployVerticle(
                this,
                new DeploymentOptions()
                        .setThreadingModel(ThreadingModel.WORKER)
                        .setWorkerPoolName(POOL)
                        .setWorkerPoolSize(THREADS));
    }

    @Override
    public Future<?> start() {
        Claims claims = new Claims(new Outbox(database, clock), settings.kinds());
        vertx.eventBus().localConsumer(Outbox.QUEUED, queued -> claims.nudge());
        queue = new SidekiqQueue(vertx, settings, clock);
        Published published = new Published(database, clock);
        handover = new Handover(
                kafka == null
                        ? new OutboxFeed(claims, published, settings.kinds(), clock, queue::settle)
                        : throughKafka(kafka, claims, published),
                queue);

        Loop watching = new Loop(vertx, "Cannot follow the jobs in Sidekiq's queue", handover::watch);
        loops.add(watching);
        // A bridge that cannot see its jobs through stops holding them, so that another may.
        loops.add(new Loop(
                vertx,
                "Cannot hand jobs to Sidekiq",
                () -> watching.isFailing() ? Future.succeededFuture(false) : handover.push()));
        loops.forEach(Loop::run);
        return Future.succeededFuture();
    }

    private Feed throughKafka(KafkaSettings servers, Claims claims, Published published) {
        topic = new Topic(vertx, servers);
        loops.add(new Loop(vertx, "Cannot publish jobs on Kafka", new Publisher(claims, topic, published)::publish));
        return new TopicFeed(topic, claims, published, settings.kinds(), clock, queue::settle);
    }

    @Override
    public Future<?> stop() {
        return Future.join(loops.stream().map(Loop::stop).toList())
                .compose(stopped -> handover.close())
                .timeout(SECONDS_TO_STOP, SECONDS)
                .otherwiseEmpty()
                .andThen(done -> {
                    queue.close();
                    if (topic != null) {
                        topic.close();
                    }
                });
    }
}
