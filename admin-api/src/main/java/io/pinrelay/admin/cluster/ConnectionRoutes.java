package io.pinrelay.admin.cluster;

import io.pinrelay.admin.api.Operations;
import io.pinrelay.admin.api.Routes;
import io.pinrelay.core.account.Accounts;
import io.pinrelay.core.account.Census;
import io.pinrelay.core.account.ListConnections;
import io.pinrelay.core.account.ListVisits;
import io.pinrelay.core.account.RefusedLogins;
import io.pinrelay.core.account.UserDirectory;
import io.vertx.core.Future;
import java.util.List;

/** Who is connected, who was, and who was turned away. */
public record ConnectionRoutes(Accounts accounts, UserDirectory users, Census census, RefusedLogins refused)
        implements Routes {
    @Override
    public List<String> parts() {
        return List.of("connections.yaml");
    }

    @Override
    public void register(Operations on) {
        on.json("listOwnConnections", request -> accounts.call(request.caller().account(), new ListConnections()));
        on.json(
                "listDeviceConnections",
                request -> accounts.call(
                        request.caller().account(),
                        new ListVisits(request.integer("dashboard"), request.integer("device"))));
        on.json(
                "listUserConnections",
                request -> users.find(request.text("email"), request.text("app"))
                        .compose(user -> user.disabled()
                                ? Future.succeededFuture(List.of())
                                : accounts.call(user.account(), new ListConnections())));
        on.json(
                "listNodeConnections",
                request -> census.of(request.text("name"), request.number("after"), request.integer("limit")));
        on.json("listRefusedLogins", request -> refused.recent(request.integer("limit")));
    }
}
