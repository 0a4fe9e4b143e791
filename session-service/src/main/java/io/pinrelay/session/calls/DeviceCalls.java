package io.pinrelay.session.calls;

import static io.vertx.core.Future.succeededFuture;

import io.pinrelay.core.account.Call;
import io.pinrelay.core.account.DeviceRef;
import io.pinrelay.session.calls.Turnstile.Visit;

/** What the HTTP device APIs ask about a device itself. */
public final class DeviceCalls {
    public record IsOnline(DeviceRef device) implements Call<Boolean> {}

    public record LogEvent(DeviceRef device, String code, String description) implements Call<Void> {}

    private DeviceCalls() {}

    static void register(Calls calls, Turnstile turnstile) {
        calls.on(
                IsOnline.class,
                (account, call) -> succeededFuture(
                        turnstile.pass(account, call.device()).device().isOnline()));
        calls.on(LogEvent.class, (account, call) -> {
            Visit visit = turnstile.pass(account, call.device());
            visit.device().notifications().logEvent(call.code(), call.description(), visit.now());
            return succeededFuture();
        });
    }
}
