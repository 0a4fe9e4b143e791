package io.pinrelay.session.login;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.pinrelay.core.Hop;
import io.pinrelay.core.placement.NotHome;
import io.pinrelay.core.placement.RemoteNode;
import io.pinrelay.core.placement.Router;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Framing;
import io.pinrelay.session.Shards;
import io.pinrelay.session.link.Link;
import io.pinrelay.session.link.Redirect;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Receives the clients that come to this node by themselves: each is served here, redirected or tunnelled. */
public final class FrontDesk implements Reception {
    /** The pauses before each new try. Together they outlast a hand-over, and the time it takes to notice a death. */
    private static final int[] RETRY_MILLIS = {1, 50, 200, 500, 1_000, 1_000, 2_000};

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
        return attempt(login, 0);
    }

    /** The name of the account's home, if that is another node and has one. */
    public Future<Optional<String>> publicHostOf(long account) {
        return router.locate(account, false, false).map(home -> home.map(RemoteNode::publicHost));
    }

    private Future<Void> attempt(Login login, int failures) {
        boolean fresh = failures > 0;
        boolean device = login.link.framing() == Framing.DEVICE;
        return login.finder
                .account(fresh)
                .compose(account -> router.locate(account, device, fresh)
                        .compose(home -> home.isEmpty() ? login.enter(account) : sendOn(login, account, home.get())))
                .recover(cause -> cause instanceof NotHome && failures < RETRY_MILLIS.length
                        ? retry(login, failures)
                        : Future.failedFuture(cause));
    }

    /** The last try may have moved the link to another loop. */
    private Future<Void> retry(Login login, int failures) {
        Context context = login.link.loop().context();
        return context.owner()
                .timer(RETRY_MILLIS[failures])
                .compose(paused -> Hop.to(
                        context,
                        () -> login.link.isClosed() ? Future.succeededFuture() : attempt(login, failures + 1)));
    }

    private Future<Void> sendOn(Login login, long account, RemoteNode home) {
        Link link = login.link;
        Optional<String> redirect = Redirect.to(home, link);
        // A device that is back so soon could not follow, or the name leads here: another redirect would be a loop.
        if (redirect.isPresent()
                && justRedirected.asMap().putIfAbsent(new String(login.body, ISO_8859_1), true) == null) {
            link.send(Command.REDIRECT, login.id, redirect.get());
            link.close();
            return Future.succeededFuture();
        }
        return shards.of(link.loop()).tunnels().open(login, account, home);
    }
}
