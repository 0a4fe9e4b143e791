package io.pinrelay.routing.homes;

import io.pinrelay.routing.RoutingService;
import io.pinrelay.routing.rules.Steward.Standing;
import io.vertx.core.AsyncResult;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the operator of each change in this node's fortunes, once. */
final class Logbook {
    private static final Logger log = LoggerFactory.getLogger(RoutingService.class);

    private Standing standing = Standing.SERVING;
    private boolean failing;

    void standing(Standing now) {
        if (now == standing) {
            return;
        }
        standing = now;
        switch (now) {
            case SERVING -> log.info("This node is back in the cluster");
            case FENCED ->
                log.warn("This node has neither Postgres nor most of its peers, and has dropped its clients");
            case OUT -> log.warn("This node has left its accounts to the others, and will rejoin when it reaches them");
            case DISPLACED -> log.warn("Another process has taken this node's place");
        }
    }

    void reading(AsyncResult<?> reading) {
        if (reading.failed() && !failing) {
            log.warn(
                    "Postgres does not answer, so edits are refused; relaying goes on: {}",
                    reading.cause().getMessage());
        } else if (reading.succeeded() && failing) {
            log.info("Postgres answers again");
        }
        failing = reading.failed();
    }

    void tookOver(String node) {
        log.warn("Node \"{}\" has gone silent, and its accounts are placed again", node);
    }

    void drainFailed(Throwable cause) {
        log.warn("Not all accounts were handed over: {}", cause.getMessage());
    }
}
