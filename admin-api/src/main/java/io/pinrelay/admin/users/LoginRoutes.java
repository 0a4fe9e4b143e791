package io.pinrelay.admin.users;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.admin.api.ApiRequest;
import io.pinrelay.admin.api.Operations;
import io.pinrelay.admin.api.Routes;
import io.pinrelay.core.account.ApiKeys;
import io.pinrelay.core.account.Logins;
import io.pinrelay.core.account.RefusedLogins;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Login tokens and API keys. */
public record LoginRoutes(Logins logins, ApiKeys keys, RefusedLogins refused) implements Routes {
    record Token(String token, Instant expires) {}

    @Override
    public List<String> parts() {
        return List.of("logins.yaml");
    }

    @Override
    public void register(Operations on) {
        on.json("logIn", this::logIn);
        on.json("renewLogin", request -> logins.renew(request.token()).map(expires -> Map.of("expires", expires)));
        on.json("logOut", request -> logins.logOut(request.token()));
        on.json("listKeys", request -> keys.list(request.caller().account()));
        on.json(
                "createKey",
                request -> keys.create(
                                request.token(), request.body().path("name").asText())
                        .compose(key -> request.audit("key.create", key.name()).map(key)));
        on.json(
                "revokeKey",
                request -> keys.revoke(request.caller().account(), request.number("key"))
                        .compose(key -> request.audit("key.revoke", key.name())));
    }

    private Future<Token> logIn(ApiRequest request) {
        JsonNode given = request.body();
        return logins.logIn(
                        given.path("email").asText(),
                        given.path("app").asText(),
                        given.path("password").asText(),
                        request.origin().client())
                .onFailure(cause -> refused.addRequest(request.origin(), "api", RefusedLogins.Reason.of(cause)))
                .compose(login -> request.auditAs(
                                login.caller().label(), "login", login.caller().label())
                        .map(new Token(login.token(), login.expires())));
    }
}
