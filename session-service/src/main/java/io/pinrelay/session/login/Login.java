package io.pinrelay.session.login;

import io.pinrelay.session.link.Link;
import io.vertx.core.Future;
import java.util.function.LongFunction;

/** A client's wish to log in: the frame that it sent, and the two steps in which devices and apps differ. */
public final class Login {
    /** Finds the account that the client names, without checking its right to it. */
    public interface Finder {
        Future<Long> account(boolean fresh);
    }

    public final Link link;
    public final int command;
    public final int id;
    public final byte[] body;
    final Finder finder;
    private final LongFunction<Future<Void>> atHome;

    public Login(Link link, int command, int id, byte[] body, Finder finder, LongFunction<Future<Void>> atHome) {
        this.link = link;
        this.command = command;
        this.id = id;
        this.body = body;
        this.finder = finder;
        this.atHome = atHome;
    }

    /** Checks the client's right and starts its session on this node. Fails with {@code NotHome} if a hint was wrong. */
    public Future<Void> enter(long account) {
        return atHome.apply(account);
    }
}
