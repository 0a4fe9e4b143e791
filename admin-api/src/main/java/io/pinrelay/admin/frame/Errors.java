package io.pinrelay.admin.frame;

import io.pinrelay.core.Trouble;
import io.pinrelay.core.placement.NotHome;
import io.pinrelay.core.storage.Database;
import io.pinrelay.protocol.Refusal;
import io.vertx.core.VertxException;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.handler.HttpException;
import io.vertx.sqlclient.DatabaseException;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.TimeoutException;

/** Turns a failure into its status and a cause that a person can read. */
final class Errors {
    private static final Trouble OUTAGE = new Trouble(Errors.class, "The web API cannot reach Postgres or a home");
    private static final Trouble FAULT = new Trouble(Errors.class, "The web API failed");

    record Problem(int status, String cause) {}

    private Errors() {}

    static void send(HttpServerResponse response, Throwable failure) {
        send(response, explain(failure));
    }

    static void send(HttpServerResponse response, Problem problem) {
        if (response.ended() || response.closed()) {
            return;
        } else if (response.headWritten()) {
            // Cutting it short is the only way left to say that the answer is not whole.
            response.reset();
            return;
        }
        response.headers().remove("Content-Disposition").remove("Content-Length");
        if (problem.status() == 401) {
            response.putHeader("WWW-Authenticate", "Bearer");
        }
        Json.send(response, problem.status(), problem);
    }

    private static Problem explain(Throwable failure) {
        if (failure instanceof Refusal refusal) {
            return new Problem(statusOf(refusal), String.valueOf(refusal.getMessage()));
        } else if (failure instanceof HttpException http) {
            return new Problem(http.getStatusCode(), Objects.requireNonNullElse(http.getPayload(), "bad request"));
        } else if (hasState(failure, "22.*")) {
            return new Problem(400, "a value is out of range, or has a character that cannot be stored");
        } else if (isOutage(failure)) {
            OUTAGE.report(failure);
            return new Problem(503, "the database or the account's home does not answer; try again");
        }
        FAULT.report(failure);
        return new Problem(500, "the server failed; its log has the cause");
    }

    private static int statusOf(Refusal refusal) {
        return switch (refusal.kind()) {
            case INVALID -> 400;
            case UNAUTHENTICATED -> 401;
            case FORBIDDEN -> 403;
            case MISSING -> 404;
            case CONFLICT -> 409;
            case LIMIT -> 429;
            case UNAVAILABLE -> 503;
        };
    }

    /** Vert.x reports a closed connection, a full pool and a bus without an answer as its own exception. */
    private static boolean isOutage(Throwable failure) {
        if (failure instanceof DatabaseException) {
            // A lost connection, a read-only or idle transaction, a deadlock, no resources, a lock, a shutdown.
            return hasState(failure, "(08|25|40|53|55|57).*");
        }
        return failure instanceof Database.NoAnswer
                || failure instanceof NotHome
                || failure instanceof IOException
                || failure instanceof TimeoutException
                || failure instanceof VertxException;
    }

    private static boolean hasState(Throwable failure, String states) {
        return failure instanceof DatabaseException postgres
                && String.valueOf(postgres.getSqlState()).matches(states);
    }
}
