package io.pinrelay.telemetry;

import io.pinrelay.telemetry.proto.Batch;
import io.vertx.core.Future;
import java.time.Duration;

/**
 * The way through Kafka, as a node sees it. It names no class of Kafka's, so a node without Kafka loads none.
 *
 * @param forQueries how long a query leaves it to the processors, before the node stores its batches itself
 * @param resendAfter how long the oldest batch may fail to arrive before it is published again, which then doubles
 * @param bypassAfter how long it may fail to arrive before the node stores its batches itself
 */
public record Detour(Outlet outlet, Duration forQueries, Duration resendAfter, Duration bypassAfter) {
    /** The topic. */
    public interface Outlet {
        /** Succeeds, on the caller's context, when there is no point in publishing the batch again for now. */
        Future<Void> publish(Batch batch);
    }

    /** Batches are sealed once a minute, so processors that keep up at any distance move on within 90 seconds. */
    public Detour(Outlet outlet) {
        this(outlet, Duration.ofSeconds(3), Duration.ofSeconds(90), Duration.ofMinutes(5));
    }
}
