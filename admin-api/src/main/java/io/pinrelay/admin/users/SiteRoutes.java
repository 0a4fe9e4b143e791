package io.pinrelay.admin.users;

import io.pinrelay.admin.api.Operations;
import io.pinrelay.admin.api.Routes;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;

/** Tells a stranger the ways in. */
public record SiteRoutes(boolean openRegistration, boolean sendsMail) implements Routes {
    @Override
    public List<String> parts() {
        return List.of("site.yaml");
    }

    @Override
    public void register(Operations on) {
        on.json(
                "getSite",
                request ->
                        Future.succeededFuture(Map.of("openRegistration", openRegistration, "sendsMail", sendsMail)));
    }
}
