package io.pinrelay.session.http;

import io.pinrelay.core.Limits;
import io.vertx.core.Future;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Counts each device's large uploads and its downloads, which hold memory for as long as the client likes. One loop owns it. */
final class Transfers {
    private final Map<String, Integer> underWay = new HashMap<>();

    <T> Future<T> run(String device, Supplier<Future<T>> transfer) {
        boolean allowed = underWay.merge(device, 1, Integer::sum) <= Limits.CONNECTIONS_PER_DEVICE;
        return Future.succeededFuture()
                .compose(nothing -> allowed
                        ? transfer.get()
                        : Future.failedFuture(new Rejection(429, "Too many transfers at once for this device.")))
                .andThen(over -> underWay.computeIfPresent(device, (same, count) -> count == 1 ? null : count - 1));
    }
}
