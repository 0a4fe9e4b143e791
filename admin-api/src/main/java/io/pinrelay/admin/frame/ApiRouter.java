package io.pinrelay.admin.frame;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.admin.api.Routes;
import io.pinrelay.admin.frame.Errors.Problem;
import io.pinrelay.admin.frame.Handlers.Handler;
import io.pinrelay.core.account.AuditLog;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes a request the way that the document lays out: route, right, parameters, body, handler, answer. Thread-safe. */
public final class ApiRouter {
    /** A body that takes longer has its token checked again, or one that is held back would outlive the login. */
    private static final long PROMPT_NANOS = Duration.ofMillis(100).toNanos();

    private final Router router;
    private final Guard guard;
    private final AuditLog log;

    /** Blocks. */
    public ApiRouter(Vertx vertx, List<Routes> routes, Guard guard, AuditLog log) {
        this.guard = guard;
        this.log = log;
        router = Router.router(vertx);
        Document document = new Document(
                routes.stream().flatMap(some -> some.parts().stream()).toList());
        // A colon sorts before the letters, so in reverse a fixed name is tried before a parameter in its place.
        List<Operation> operations = document.entries().stream()
                .map(Operation::new)
                .sorted(Comparator.comparing((Operation operation) -> operation.path)
                        .reversed())
                .toList();
        Handlers handlers = new Handlers(routes, operations);
        for (Operation operation : operations) {
            Handler handler = handlers.of(operation);
            router.route(operation.method, operation.path).handler(request -> serve(request, operation, handler));
        }
        new Pages(guard).addTo(router, document);
        refuse(400, "the URL or the Host header is malformed");
        refuse(404, "there is no such route; see /api/v1/docs");
        refuse(405, "the route does not take this method; see /api/v1/docs");
        router.errorHandler(500, request -> Errors.send(request.response(), request.failure()));
    }

    /** The request is paused, so that its body waits for the check of its token. */
    public void handle(HttpServerRequest request) {
        request.response()
                .putHeader("Cache-Control", "no-store")
                .putHeader("X-Content-Type-Options", "nosniff")
                .bodyEndHandler(answered -> request.resume());
        router.handle(request);
    }

    /** For when there is no router to be had. */
    public static void fail(HttpServerRequest request, Throwable cause) {
        Errors.send(request.resume().response(), cause);
    }

    private void serve(RoutingContext request, Operation operation, Handler handler) {
        Future.succeededFuture()
                .compose(routed -> guard.admit(request.request(), operation))
                .compose(pass -> {
                    Map<String, JsonNode> parameters = operation.parametersOf(request);
                    long admitted = System.nanoTime();
                    return operation.bodyOf(request).compose(body -> {
                        Future<Guard.Pass> current = System.nanoTime() - admitted < PROMPT_NANOS
                                ? Future.succeededFuture(pass)
                                : guard.admit(request.request(), operation);
                        return current.map(valid -> new Exchange(request.request(), valid, parameters, body, log));
                    });
                })
                .compose(exchange -> handler.work()
                        .apply(exchange)
                        .eventually(exchange::audited)
                        .compose(result -> answer(request.response(), operation, handler, result)))
                .onFailure(cause -> Errors.send(request.response(), cause));
    }

    private static Future<Void> answer(
            HttpServerResponse response, Operation operation, Handler handler, @Nullable Object result) {
        if (response.ended() || response.closed()) {
            return Future.succeededFuture();
        } else if (handler.raw()) {
            response.end();
        } else if (result == null || operation.success == 204) {
            response.setStatusCode(204).end();
        } else {
            Json.send(response, operation.success, result);
        }
        return Future.succeededFuture();
    }

    private void refuse(int status, String cause) {
        router.errorHandler(status, request -> Errors.send(request.response(), new Problem(status, cause)));
    }
}
