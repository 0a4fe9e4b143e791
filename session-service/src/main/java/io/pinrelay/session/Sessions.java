package io.pinrelay.session;

import io.pinrelay.core.account.Accounts;
import io.pinrelay.core.history.Telemetry;
import io.pinrelay.protocol.Dialect;
import io.pinrelay.protocol.Framing;
import io.pinrelay.session.app.AppLogin;
import io.pinrelay.session.device.DeviceLogin;
import io.pinrelay.session.link.Inlet;
import io.pinrelay.session.link.Link;
import io.pinrelay.session.link.Loop;
import io.pinrelay.session.live.LiveAccount;
import io.pinrelay.session.login.FrontDesk;
import io.pinrelay.session.login.Reception;
import io.pinrelay.session.store.TokenDirectory;
import io.pinrelay.session.user.Gatekeeper;
import io.vertx.core.Future;
import java.util.function.Consumer;

/** What a new connection needs to find its account. Any loop may use it. */
public record Sessions(
        SessionSettings settings,
        Shards shards,
        FrontDesk frontDesk,
        TokenDirectory tokens,
        Gatekeeper gatekeeper,
        Telemetry telemetry,
        Accounts accounts) {

    /** Starts to serve a device or an app, on the loop that has its channel. */
    public Link open(Inlet inlet, Dialect dialect, Loop loop, Reception reception) {
        Framing framing = dialect == Dialect.APP ? Framing.APP : Framing.DEVICE;
        return Link.open(inlet, framing, loop, settings.messageRate(), link -> switch (framing) {
            case DEVICE -> new DeviceLogin(link, this, reception);
            case APP -> new AppLogin(link, this, reception);
        });
    }

    /** Moves the link to the account's loop, and there hands over the account, loaded if need be. */
    public Future<Void> enter(Link link, long account, Consumer<LiveAccount> arrival) {
        Shard shard = shards.of(account);
        return link.moveTo(shard.loop())
                .compose(moved -> shard.home().account(account).compose(live -> {
                    arrival.accept(live);
                    return Future.succeededFuture();
                }));
    }
}
