package io.pinrelay.admin.own;

import io.pinrelay.admin.api.ApiRequest;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.vertx.core.Future;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Bounds how many long requests of one kind an account has under way at this node. Thread-safe. */
final class AtOnce {
    private final int most;
    private final String what;
    private final Map<Long, Integer> running = new ConcurrentHashMap<>();

    AtOnce(int most, String what) {
        this.most = most;
        this.what = what;
    }

    Function<ApiRequest, Future<?>> of(Function<ApiRequest, Future<?>> handler) {
        return request -> {
            long account = request.caller().account();
            boolean room = running.merge(account, 1, Integer::sum) <= most;
            Future<ApiRequest> admitted = room
                    ? Future.succeededFuture(request)
                    : Future.failedFuture(new Refusal(
                            Status.QUOTA_EXCEEDED, "an account may have " + most + " " + what + " under way at once"));
            return admitted.compose(handler::apply)
                    .andThen(ended ->
                            running.compute(account, (key, count) -> count == null || count == 1 ? null : count - 1));
        };
    }
}
