package io.pinrelay.admin.frame;

import io.pinrelay.admin.api.ApiRequest;
import io.pinrelay.admin.api.Operations;
import io.pinrelay.admin.api.Routes;
import io.vertx.core.Future;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** The handler of each operation. There are exactly those that the document states. */
final class Handlers implements Operations {
    record Handler(boolean raw, Function<ApiRequest, Future<?>> work) {}

    private final Map<String, Handler> byId = new HashMap<>();

    Handlers(List<Routes> routes, List<Operation> stated) {
        routes.forEach(some -> some.register(this));
        List<String> ids = stated.stream().map(operation -> operation.id).toList();
        refuse(
                "stated twice",
                ids.stream()
                        .filter(id -> ids.indexOf(id) != ids.lastIndexOf(id))
                        .toList());
        refuse(
                "without a handler",
                ids.stream().filter(id -> !byId.containsKey(id)).toList());
        refuse(
                "not in the document",
                byId.keySet().stream().filter(id -> !ids.contains(id)).toList());
    }

    @Override
    public void json(String operationId, Function<ApiRequest, Future<?>> handler) {
        add(operationId, new Handler(false, handler));
    }

    @Override
    public void raw(String operationId, Function<ApiRequest, Future<?>> handler) {
        add(operationId, new Handler(true, handler));
    }

    Handler of(Operation operation) {
        return Objects.requireNonNull(byId.get(operation.id));
    }

    private void add(String operationId, Handler handler) {
        if (byId.put(operationId, handler) != null) {
            refuse("with two handlers", List.of(operationId));
        }
    }

    private static void refuse(String fault, List<String> ids) {
        if (!ids.isEmpty()) {
            throw new IllegalStateException("operations " + fault + ": " + ids);
        }
    }
}
