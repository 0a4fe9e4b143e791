package io.pinrelay.admin.api;

import io.vertx.core.Future;
import java.util.function.Function;

/** Gives the document's operations their handlers. A request has passed authentication and validation before it comes. */
public interface Operations {
    /** The result is the answer, as JSON. Null is 204. */
    void json(String operationId, Function<ApiRequest, Future<?>> handler);

    /** The handler writes the answer itself. */
    void raw(String operationId, Function<ApiRequest, Future<?>> handler);
}
