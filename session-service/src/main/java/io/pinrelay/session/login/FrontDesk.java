package io.pinrelay.session.login;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.pinrelay.core.Hop;
import io.pinrelay.core.placement.RemoteNode;
import io.pinrelay.core.placement.Router;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Dialect;
import io.pinrelay.session.Shards;
import io.pinrelay.session.link.Connection;
import io.pinrelay.session.link.Redirect;
import io.pinrelay.session.live.Ending;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Receives the clients that come to this node by themselves: each is served here, redirected or tunnelled. */
public final class FrontDesk implements Reception {
    private static final Duration LOOP_WINDOW = Duration.ofSeconds(30);

    private final Router router;
    private final Shards shards;
    private final Cache<String, Boolean> justRedirected;

    public FrontDesk(Router router, Shards shards, InstantSource clock) {
        this.router = router;
        this.shards = shards;
        justRedirected = Caffeine.newBuilder()
                .maximumSize(200_000)
                .expireAfterWrite(LOOP_WINDOW)
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
                .executor(Runnable::run)
                .build();
    }

    @Override
    public Future<Void> admit(Login login) {
        return Moves.outlast(
                login.link.loop().context().owner(), fresh -> fresh ? retry(login) : attempt(login, false));
    }

    /** The name of the account's home, if that is another node and has one. */
    public Future<Optional<String>> publicHostOf(long account) {
        return router.locate(account, false, false).map(home -> home.map(RemoteNode::publicHost));
    }

    private Future<Void> attempt(Login login, boolean fresh) {
        boolean device = login.link.dialect() != Dialect.APP;
        return login.finder
                .account(fresh)
                .compose(account -> router.locate(account, device, fresh)
                        .compose(home -> home.isEmpty() ? login.enter(account) : sendOn(login, account, home.get())));
    }

    /** The last try may have moved the link to another loop. */
    private Future<Void> retry(Login login) {
        return Hop.to(
                login.link.loop().context(),
                () -> login.link.isClosed() ? Future.succeededFuture() : attempt(login, true));
    }

    private Future<Void> sendOn(Login login, long account, RemoteNode home) {
        Connection link = login.link;
        Optional<String> redirect = Redirect.to(home, link);
        // A device that is back so soon could not follow, or the name leads here: another redirect would be a loop.
        if (redirect.isPresent()
                && justRedirected.asMap().putIfAbsent(new String(login.body, ISO_8859_1), true) == null) {
            link.send(Command.REDIRECT, login.id, redirect.get());
            link.close(Ending.REDIRECTED);
            return Future.succeededFuture();
        }
        return shards.of(link.loop()).tunnels().open(login, account, home);
    }
}
