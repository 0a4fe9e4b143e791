package io.pinrelay.session.link;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.pinrelay.core.Hop;
import io.pinrelay.core.Limits;
import io.pinrelay.core.Trouble;
import io.pinrelay.core.net.Origin;
import io.pinrelay.core.placement.NotHome;
import io.pinrelay.core.placement.RemoteNode;
import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.FrameDecoder;
import io.pinrelay.protocol.FrameListener;
import io.pinrelay.protocol.Framing;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.session.live.Ending;
import io.pinrelay.session.live.MessageId;
import io.pinrelay.session.live.Peer;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A device's or an app's connection, as frames: it enforces the limits, answers pings, and leaves the meaning of the
 * rest to its {@link Conversation}. It belongs to one loop at a time.
 */
public final class Link extends ChannelInboundHandlerAdapter implements FrameListener, Peer, Watched {
    private static final Trouble FAILED = new Trouble(Link.class, "A request failed");
    private static final Trouble SLOW = new Trouble(Link.class, "Closed a connection that did not read");

    private final Channel channel;
    private final Framing framing;
    private final Inlet inlet;
    private final FrameDecoder decoder;
    private final Outbox outbox;
    private final Quota quota;
    private Loop loop;
    private Conversation conversation = (command, id, body) -> {};
    private Future<Void> awaited = Future.succeededFuture();
    private long heardAt;
    private long idleMillis;
    private int maxBody = Integer.MAX_VALUE;
    private boolean loggedIn;
    private boolean closed;

    private Link(Inlet inlet, Framing framing, Loop loop, int messageRate) {
        this.inlet = inlet;
        this.channel = inlet.channel();
        this.framing = framing;
        this.loop = loop;
        boolean app = framing == Framing.APP;
        decoder = new FrameDecoder(
                framing, app ? Limits.APP_BODY_BEFORE_LOGIN : Limits.DEVICE_BODY_BEFORE_LOGIN, channel.alloc(), this);
        outbox = new Outbox(channel, app ? Limits.APP_UNSENT_BYTES : Limits.DEVICE_UNSENT_BYTES, this::dropSlowReader);
        quota = new Quota(messageRate, inlet.connectedAt());
    }

    /** Takes over the end of the channel's pipeline. */
    public static Link open(
            Inlet inlet, Framing framing, Loop loop, int messageRate, Function<Link, Conversation> login) {
        Link link = new Link(inlet, framing, loop, messageRate);
        link.conversation = login.apply(link);
        link.channel.pipeline().addLast(link);
        loop.addStranger(link);
        return link;
    }

    public Framing framing() {
        return framing;
    }

    public Loop loop() {
        return loop;
    }

    public boolean isClosed() {
        return closed;
    }

    public Inlet inlet() {
        return inlet;
    }

    public Origin origin() {
        return inlet.origin();
    }

    /** When the frame at hand arrived. */
    public long now() {
        return heardAt;
    }

    /** Answers the login and goes on with the session. Returns false if the connection has ended meanwhile. */
    public boolean logIn(int id, Conversation session) {
        if (!closed) {
            conversation = session;
            loggedIn = true;
            heardAt = loop.now();
            decoder.maxBody(framing == Framing.APP ? Limits.APP_BODY : Limits.DEVICE_BODY);
            loop.addMember(this);
            respond(id, Status.OK);
        }
        return !closed;
    }

    public void idleLimit(long millis) {
        idleMillis = millis;
    }

    public void maxBody(int bytes) {
        maxBody = bytes;
    }

    @Override
    public int maxBody() {
        return maxBody;
    }

    /** Holds back the next frames until the work is done, so requests are answered in order. A failure is answered. */
    public void await(int id, Supplier<Future<?>> work) {
        decoder.pause();
        Promise<Void> answered = Promise.promise();
        awaited = answered.future();
        // The work may move the link, so its loop is looked up again afterwards.
        Hop.to(loop.context, () -> work.get().mapEmpty())
                .onComplete(done -> loop.context.runOnContext(back -> {
                    if (done.failed()) {
                        refuse(id, done.cause());
                    }
                    decoder.resume();
                    if (!decoder.isPaused() && !closed) {
                        channel.config().setAutoRead(true);
                    }
                    answered.complete();
                }));
    }

    /** Moves the link to its account's loop, on which the future completes. Only for work that is being awaited. */
    public Future<Void> moveTo(Loop home) {
        if (home.equals(loop)) {
            return Future.succeededFuture();
        }
        loop.forget(this);
        return home.adopt(channel, () -> loop = home).compose(arrived -> {
            home.addStranger(this);
            return Future.succeededFuture();
        });
    }

    public Channel channel() {
        return channel;
    }

    /** Leaves the channel open for someone else, and gives the bytes that were held back. Only for awaited work. */
    public ByteBuf detach() {
        ByteBuf unread = decoder.takeUnread();
        outbox.flush();
        letGo();
        channel.pipeline().remove(this);
        return unread;
    }

    @Override
    public Future<Void> stopReading() {
        // The answer to the login must not be overtaken.
        outbox.flush();
        return inlet.lastRead().compose(read -> allAnswered()).andThen(answered -> decoder.close());
    }

    @Override
    public Future<Void> room() {
        return closed ? Future.succeededFuture() : outbox.room(loop);
    }

    @Override
    public void sendOn(RemoteNode home) {
        Optional<String> redirect = Redirect.to(home, this);
        redirect.ifPresent(body -> send(Command.REDIRECT, MessageId.REDIRECT, body));
        close(redirect.isPresent() ? Ending.REDIRECTED : Ending.ACCOUNT_MOVED);
    }

    public void respond(int id, Status status) {
        if (!closed) {
            framing.writeHeader(outbox.buffer(loop), Command.RESPONSE, safeId(id), status.code());
            outbox.added();
        }
    }

    @Override
    public boolean send(int command, int id, byte[] head, byte[] tail, int offset, int length) {
        if (closed || head.length + length > maxBody) {
            return false;
        }
        ByteBuf out = outbox.buffer(loop);
        framing.writeHeader(out, command, safeId(id), head.length + length);
        out.writeBytes(head).writeBytes(tail, offset, length);
        outbox.added();
        loop.traffic().sent();
        return true;
    }

    @Override
    public void close(Ending why) {
        outbox.flush();
        end(why);
        var unused = channel.close();
    }

    @Override
    public void abort(Ending why) {
        end(why);
        Watched.abort(channel);
    }

    @Override
    public boolean hasExpired(long now) {
        // The clock may have been set back.
        heardAt = Math.min(heardAt, now);
        return !decoder.isPaused()
                && (loggedIn ? now - heardAt >= idleMillis : now - inlet.connectedAt() >= Limits.LOGIN_MILLIS);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
        heardAt = loop.now();
        if (decoder.isPaused()) {
            channel.config().setAutoRead(false);
        }
        decoder.feed((ByteBuf) bytes);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        end(Ending.CLOSED_BY_CLIENT);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        abort(Ending.CONNECTION_LOST);
    }

    @Override
    public void onFrame(int command, int id, Body body) {
        loop.traffic().received();
        if (command == Command.PING && loggedIn) {
            respond(id, Status.OK);
        } else if (command >= Command.FIRST_INVALID) {
            close(Ending.BAD_FRAME);
        } else if (quota.allowsFrame(heardAt)) {
            try {
                conversation.onFrame(command, id, body);
            } catch (RuntimeException e) {
                refuse(id, e);
            }
        } else {
            loop.traffic().droppedOverQuota();
            if (quota.allowsWarning(heardAt)) {
                respond(id, Status.QUOTA_EXCEEDED);
            }
        }
    }

    @Override
    public void onResponse(int id, int status) {
        if (!loggedIn) {
            close(Ending.BAD_FRAME);
        }
    }

    @Override
    public void onOversized(int id) {
        respond(id, Status.QUOTA_EXCEEDED);
        close(Ending.FRAME_TOO_BIG);
    }

    private Future<Void> allAnswered() {
        return awaited.isComplete() ? awaited : awaited.compose(answered -> allAnswered());
    }

    private void refuse(int id, Throwable cause) {
        Status status = cause instanceof Refusal refusal ? refusal.status() : Status.SERVER_ERROR;
        if (!(cause instanceof Refusal || cause instanceof NotHome)) {
            FAILED.report(cause);
        }
        if (!loggedIn) {
            loop.traffic().refusedLogin(origin(), inlet.transport(), cause);
        }
        respond(id, status);
        if (status == Status.SERVER_ERROR && !loggedIn) {
            // Clients try again only after a close.
            close(Ending.NOT_LOGGED_IN);
        }
    }

    /** Nearly all firmware hangs up on id 0. */
    private int safeId(int id) {
        return id == 0 && framing == Framing.DEVICE ? 1 : id;
    }

    private void dropSlowReader() {
        SLOW.report(origin().client().getHostAddress());
        abort(Ending.SLOW_READER);
    }

    private void end(Ending why) {
        if (!closed) {
            letGo();
            loop.traffic().ended(loggedIn || why == Ending.REDIRECTED ? why : Ending.NOT_LOGGED_IN);
            loop.context.runOnContext(later -> conversation.onEnd(why, loop.now()));
        }
    }

    private void letGo() {
        closed = true;
        decoder.close();
        outbox.discard();
        loop.forget(this);
    }
}
