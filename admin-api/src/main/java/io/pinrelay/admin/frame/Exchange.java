package io.pinrelay.admin.frame;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.admin.api.ApiRequest;
import io.pinrelay.core.Trouble;
import io.pinrelay.core.account.AuditLog;
import io.pinrelay.core.account.Caller;
import io.pinrelay.core.net.Origin;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.Map;

/** One request on its way through its handler. */
final class Exchange implements ApiRequest {
    private static final Trouble UNRECORDED = new Trouble(Exchange.class, "An entry is missing from the audit log");

    private final HttpServerRequest request;
    private final Guard.Pass pass;
    private final Map<String, JsonNode> parameters;
    private final JsonNode body;
    private final AuditLog log;
    private volatile Future<Void> audited = Future.succeededFuture();

    Exchange(
            HttpServerRequest request, Guard.Pass pass, Map<String, JsonNode> parameters, JsonNode body, AuditLog log) {
        this.request = request;
        this.pass = pass;
        this.parameters = parameters;
        this.body = body;
        this.log = log;
    }

    @Override
    public Caller caller() {
        return requireNonNull(pass.caller(), "this operation has no caller");
    }

    @Override
    public String token() {
        return pass.token();
    }

    @Override
    public Origin origin() {
        return pass.origin();
    }

    @Override
    public String site() {
        return Guard.site(request, origin());
    }

    @Override
    public JsonNode parameter(String name) {
        return requireNonNull(parameters.get(name), () -> "the document states no parameter " + name);
    }

    @Override
    public JsonNode body() {
        return body;
    }

    @Override
    public HttpServerResponse response() {
        return request.response();
    }

    @Override
    public Future<Void> audit(String action, String subject) {
        return auditAs(caller().label(), action, subject);
    }

    @Override
    public Future<Void> auditAs(String actor, String action, String subject) {
        audited = audited.compose(earlier -> log.add(actor, origin().client(), action, subject))
                .onFailure(UNRECORDED::report)
                .otherwiseEmpty();
        return audited;
    }

    Future<Void> audited() {
        return audited;
    }
}
