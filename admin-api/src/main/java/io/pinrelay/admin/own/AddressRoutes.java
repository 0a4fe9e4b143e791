package io.pinrelay.admin.own;

import io.pinrelay.admin.api.Operations;
import io.pinrelay.admin.api.Routes;
import io.vertx.core.Future;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells a user what to write into firmware. A port is 0 if the settings name none. */
public record AddressRoutes(@Nullable String host, int plainPort, int tlsPort) implements Routes {
    @Override
    public List<String> parts() {
        return List.of("address.yaml");
    }

    @Override
    public void register(Operations on) {
        Map<String, @Nullable Object> address = new HashMap<>();
        address.put("host", host);
        address.put("plainPort", plainPort == 0 ? null : plainPort);
        address.put("tlsPort", tlsPort == 0 ? null : tlsPort);
        on.json("getAddress", request -> Future.succeededFuture(address));
    }
}
