package io.pinrelay.admin.frame;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.pinrelay.core.Limits;
import io.pinrelay.core.Texts;
import io.pinrelay.protocol.Refusal;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the document states about one operation. */
final class Operation {
    final String id;
    final HttpMethod method;

    /** As vertx-web writes it. */
    final String path;

    final Access access;
    final boolean withoutPostgres;
    final int success;
    private final List<Parameter> parameters;
    private final @Nullable RequestBody body;

    Operation(Document.Entry entry) {
        JsonNode stated = entry.operation();
        id = stated.required("operationId").asText();
        method = HttpMethod.valueOf(entry.method().toUpperCase(Locale.ROOT));
        path = entry.path().replaceAll("\\{(\\w+)}", ":$1");
        access = Access.of(stated);
        withoutPostgres = stated.path("x-without-postgres").asBoolean();
        success = stated.path("responses")
                .propertyStream()
                .filter(response -> response.getKey().startsWith("2"))
                .map(response -> Integer.valueOf(response.getKey()))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(id + " states no 2xx response"));
        parameters = entry.parameters().stream().map(Parameter::new).toList();
        int limit = access == Access.ANYONE ? Limits.API_BODY_BEFORE_LOGIN : Limits.API_BODY;
        body = stated.has("requestBody") ? new RequestBody(stated.get("requestBody"), limit) : null;
    }

    /** An unknown name is refused: passed over, a misspelt filter would widen what a call reads or deletes. */
    Map<String, JsonNode> parametersOf(RoutingContext request) {
        for (String name : request.queryParams().names()) {
            if (parameters.stream().noneMatch(known -> known.place.equals("query") && known.name.equals(name))) {
                throw Refusal.illegal("the query has no parameter called " + Texts.cut(name, 40));
            }
        }
        return parameters.stream().collect(Collectors.toMap(known -> known.name, known -> known.of(request)));
    }

    Future<JsonNode> bodyOf(RoutingContext request) {
        return body == null
                ? Future.succeededFuture(MissingNode.getInstance())
                : body.of(request.request(), request.vertx());
    }
}
