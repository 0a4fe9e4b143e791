package io.pinrelay.session.login;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.pinrelay.session.link.Connection;
import io.pinrelay.session.link.Link;
import io.vertx.core.Future;
import java.util.function.LongFunction;

/** A client's wish to log in: the frame that it sent, and the two steps in which devices and apps differ. */
public final class Login {
    /** Finds the account that the client names, without checking its right to it. */
    public interface Finder {
        Future<Long> account(boolean fresh);
    }

    public final Connection link;
    final int id;
    final byte[] body;
    private final byte[] header;
    final Finder finder;
    private final LongFunction<Future<Void>> atHome;

    public Login(Link link, int command, int id, byte[] body, Finder finder, LongFunction<Future<Void>> atHome) {
        byte[] header = new byte[link.framing().headerSize()];
        link.framing().writeHeader(Unpooled.wrappedBuffer(header).clear(), command, id, body.length);
        this(link, header, id, body, finder, atHome);
    }

    /** A login that is not a frame of the Blynk protocol. */
    public Login(Connection link, byte[] whole, Finder finder, LongFunction<Future<Void>> atHome) {
        this(link, new byte[0], 0, whole, finder, atHome);
    }

    private Login(
            Connection link, byte[] header, int id, byte[] body, Finder finder, LongFunction<Future<Void>> atHome) {
        this.link = link;
        this.header = header;
        this.id = id;
        this.body = body;
        this.finder = finder;
        this.atHome = atHome;
    }

    /** As the client sent it. */
    public ByteBuf bytes() {
        return Unpooled.wrappedBuffer(header, body);
    }

    /** Checks the client's right and starts its session on this node. Fails with {@code NotHome} if a hint was wrong. */
    public Future<Void> enter(long account) {
        return atHome.apply(account);
    }
}
