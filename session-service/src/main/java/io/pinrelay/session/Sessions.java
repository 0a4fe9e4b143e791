package io.pinrelay.session;

import io.pinrelay.core.account.Accounts;
import io.pinrelay.core.account.RefusedLogins;
import io.pinrelay.core.history.Telemetry;
import io.pinrelay.core.placement.NotHome;
import io.pinrelay.protocol.Dialect;
import io.pinrelay.session.app.AppLogin;
import io.pinrelay.session.device.DeviceLogin;
import io.pinrelay.session.link.Connection;
import io.pinrelay.session.link.Inlet;
import io.pinrelay.session.link.Link;
import io.pinrelay.session.link.Loop;
import io.pinrelay.session.live.LiveAccount;
import io.pinrelay.session.live.LiveDevice;
import io.pinrelay.session.login.FrontDesk;
import io.pinrelay.session.login.Reception;
import io.pinrelay.session.mqtt.MqttLink;
import io.pinrelay.session.store.TokenDirectory;
import io.pinrelay.session.user.Bearers;
import io.pinrelay.session.user.Gatekeeper;
import io.pinrelay.session.user.Recovery;
import io.vertx.core.Future;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** What a new connection needs to find its account. Any loop may use it. */
public record Sessions(
        SessionSettings settings,
        Shards shards,
        FrontDesk frontDesk,
        TokenDirectory tokens,
        Gatekeeper gatekeeper,
        Bearers logins,
        Recovery recovery,
        RefusedLogins refusedLogins,
        Telemetry telemetry,
        Accounts accounts) {

    /** Starts to serve a device or an app, on the loop that has its channel. */
    public Connection open(Inlet inlet, Dialect dialect, Loop loop, Reception reception) {
        int rate = settings.messageRate();
        Connection connection = switch (dialect) {
            case DEVICE -> new Link(inlet, dialect, loop, rate, link -> new DeviceLogin(link, this, reception));
            case APP -> new Link(inlet, dialect, loop, rate, link -> new AppLogin(link, this, reception));
            case MQTT -> new MqttLink(inlet, loop, this, reception);
            case HTTP, UNKNOWN -> throw new IllegalArgumentException(dialect + " has no sessions");
        };
        connection.start();
        return connection;
    }

    /** Moves the link to the account's loop, and there hands over the account, loaded if need be. */
    public Future<Void> enter(Connection link, long account, Consumer<LiveAccount> arrival) {
        Shard shard = shards.of(account);
        return link.moveTo(shard.loop())
                .compose(moved -> shard.home().account(account).compose(live -> {
                    arrival.accept(live);
                    return Future.succeededFuture();
                }));
    }

    /** As {@link #enter}, and hands over the account's device that has this token too. */
    public Future<Void> enter(
            Connection link, long account, String token, BiConsumer<LiveAccount, LiveDevice> arrival) {
        return enter(link, account, live -> {
            LiveDevice device = live.deviceWith(token);
            if (device == null) {
                // A cache was behind: the token has been revoked since, or belongs elsewhere.
                throw new NotHome();
            }
            arrival.accept(live, device);
        });
    }
}
