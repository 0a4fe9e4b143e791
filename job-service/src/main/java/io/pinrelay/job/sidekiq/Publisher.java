package io.pinrelay.job.sidekiq;

import io.pinrelay.job.store.Leased;
import io.vertx.core.Future;
import java.util.List;

/** Copies jobs from the outbox to the topic. */
record Publisher(Claims claims, Topic topic, Published published) {
    /** Publishes one batch, and tells whether there was one. */
    Future<Boolean> publish() {
        return topic.open().compose(open -> claims.next()).compose(this::publish);
    }

    private Future<Boolean> publish(List<Leased> rows) {
        if (rows.isEmpty()) {
            return Future.succeededFuture(false);
        }
        List<Long> keys = rows.stream().map(Leased::key).toList();
        return topic.publish(rows.stream().map(Leased::job).toList())
                .compose(sent -> published.mark(keys))
                .onFailure(cause -> claims.release(keys))
                .map(true);
    }
}
