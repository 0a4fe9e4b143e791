package io.pinrelay.session.link;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http2.Http2StreamChannel;
import io.pinrelay.core.Hop;
import io.pinrelay.core.Limits;
import io.pinrelay.core.Trouble;
import io.pinrelay.core.net.Origin;
import io.pinrelay.core.placement.NotHome;
import io.pinrelay.core.placement.RemoteNode;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Dialect;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.Status;
import io.pinrelay.protocol.StreamDecoder;
import io.pinrelay.session.live.Ending;
import io.pinrelay.session.live.MessageId;
import io.pinrelay.session.live.Peer;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The life of a client's connection, whatever it speaks: its loop, its waiting, its limits and its end. A subclass reads
 * and writes the frames. It belongs to one loop at a time.
 */
public abstract class Connection extends ChannelInboundHandlerAdapter implements Peer, Watched {
    private static final Trouble FAILED = new Trouble(Connection.class, "A request failed");
    private static final Trouble SLOW = new Trouble(Connection.class, "Closed a connection that did not read");

    private final Inlet inlet;
    private final Channel channel;
    private final Dialect dialect;
    private final Outbox outbox;
    private final Quota quota;
    private Loop loop;
    private Future<Void> awaited = Future.succeededFuture();
    private Status verdict = Status.SERVER_ERROR;
    private long heardAt;
    private long droppedFrames;
    private long idleMillis;
    private boolean suspended;
    private boolean closed;

    @SuppressWarnings("this-escape") // The outbox calls back only once something has been written.
    protected Connection(Inlet inlet, Dialect dialect, Loop loop, int messageRate) {
        this.inlet = inlet;
        this.channel = inlet.channel();
        this.dialect = dialect;
        this.loop = loop;
        int maxUnsent = dialect == Dialect.APP ? Limits.APP_UNSENT_BYTES : Limits.DEVICE_UNSENT_BYTES;
        outbox = new Outbox(channel, maxUnsent, this::dropSlowReader);
        quota = new Quota(messageRate, inlet.connectedAt());
    }

    /** Takes over the end of the channel's pipeline. */
    public final void start() {
        channel.pipeline().addLast(this);
        loop.addStranger(this);
    }

    public final Dialect dialect() {
        return dialect;
    }

    public final Loop loop() {
        return loop;
    }

    public final Inlet inlet() {
        return inlet;
    }

    public final Channel channel() {
        return channel;
    }

    @Override
    public final Origin origin() {
        return inlet.origin();
    }

    @Override
    public final String transport() {
        return dialect == Dialect.MQTT ? "mqtt/" + inlet.transport() : inlet.transport();
    }

    @Override
    public final long connectedAt() {
        return inlet.connectedAt();
    }

    @Override
    public final long droppedFrames() {
        return droppedFrames;
    }

    /** When the frame at hand arrived. */
    public final long now() {
        return heardAt;
    }

    /** What its last login came to. */
    public final Status verdict() {
        return verdict;
    }

    public final boolean isLoggedIn() {
        return verdict == Status.OK;
    }

    /** Whether its account has begun to leave this node, and so must not be changed. */
    public final boolean isSuspended() {
        return suspended;
    }

    public final boolean isClosed() {
        return closed;
    }

    public final void idleLimit(long millis) {
        idleMillis = millis;
    }

    /** Moves it to its account's loop, on which the future completes. Only for work that is being awaited. */
    public final Future<Void> moveTo(Loop home) {
        if (home.equals(loop)) {
            return Future.succeededFuture();
        }
        loop.forget(this);
        return home.adopt(channel, () -> loop = home).compose(arrived -> {
            home.addStranger(this);
            return Future.succeededFuture();
        });
    }

    /** Leaves the channel open for someone else, and gives the bytes that were held back. Only for awaited work. */
    public final ByteBuf detach() {
        ByteBuf unread = decoder().takeUnread();
        outbox.flush();
        letGo();
        channel.pipeline().remove(this);
        return unread;
    }

    /** Closes it once all that was read has been applied. */
    public final void finish(Ending why) {
        applyWhatWasRead().onComplete(applied -> close(why));
    }

    @Override
    public final Future<Void> stopReading() {
        suspended = true;
        return applyWhatWasRead();
    }

    @Override
    public final void ignore() {
        decoder().close();
    }

    @Override
    public final Future<Void> room() {
        return closed ? Future.succeededFuture() : outbox.room(loop);
    }

    @Override
    public final void sendOn(RemoteNode home) {
        Optional<String> redirect = Redirect.to(home, this);
        redirect.ifPresent(body -> send(Command.REDIRECT, MessageId.REDIRECT, body));
        close(redirect.isPresent() ? Ending.REDIRECTED : Ending.ACCOUNT_MOVED);
    }

    @Override
    public final void close(Ending why) {
        outbox.flush();
        end(why);
        var _ = channel.close();
    }

    @Override
    public final void abort(Ending why) {
        end(why);
        Watched.abort(channel);
    }

    @Override
    public final boolean hasExpired(long now) {
        // The clock may have been set back.
        heardAt = Math.min(heardAt, now);
        return !decoder().isPaused()
                && (isLoggedIn() ? now - heardAt >= idleMillis : now - inlet.connectedAt() >= Limits.LOGIN_MILLIS);
    }

    @Override
    public final long heldBytes() {
        return Hoards.heldIn(channel) + decoder().heldBytes();
    }

    @Override
    public final void channelRead(ChannelHandlerContext context, Object bytes) {
        heardAt = loop.now();
        StreamDecoder decoder = decoder();
        if (decoder.isPaused()) {
            channel.config().setAutoRead(false);
        }
        int size = ((ByteBuf) bytes).readableBytes();
        Hoards hoards = loop.hoards();
        decoder.feed((ByteBuf) bytes);
        hoards.moved(size);
    }

    @Override
    public final void channelInactive(ChannelHandlerContext context) {
        lose(Ending.CLOSED_BY_CLIENT);
    }

    @Override
    public final void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        lose(Ending.CONNECTION_LOST);
        Watched.abort(channel);
    }

    protected abstract StreamDecoder decoder();

    /** Called some time after the end, so that whoever closed it is not surprised. */
    protected abstract void onEnd(Ending why, long now);

    /** It has logged in. Returns false if it has ended meanwhile. */
    protected final boolean admit(int maxBody) {
        if (!closed) {
            verdict = Status.OK;
            heardAt = loop.now();
            decoder().maxBody(maxBody);
            loop.addMember(this);
        }
        return !closed;
    }

    /** Takes note of a request that failed, and gives the status that stands for its cause. */
    protected final Status failed(Throwable cause) {
        Status status = cause instanceof Refusal refusal ? refusal.status() : Status.SERVER_ERROR;
        if (!(cause instanceof Refusal || cause instanceof NotHome)) {
            FAILED.report(cause);
        }
        if (!isLoggedIn()) {
            verdict = status;
            // A tunnel's entry gets the verdict too, and may yet try another node.
            if (!(channel instanceof Http2StreamChannel)) {
                loop.traffic().refusedLogin(origin(), transport(), cause);
            }
        }
        return status;
    }

    /** Holds back the next frames until the work is done, so requests are answered in order. */
    protected final void await(Supplier<Future<?>> work, Consumer<Throwable> onFailure) {
        decoder().pause();
        Promise<Void> answered = Promise.promise();
        awaited = answered.future();
        // The work may move the connection, so its loop is looked up again afterwards.
        Hop.to(loop.context, () -> work.get().mapEmpty())
                .onComplete(done -> loop.context.runOnContext(back -> {
                    if (done.failed()) {
                        onFailure.accept(done.cause());
                    }
                    decoder().resume();
                    if (!decoder().isPaused() && !closed) {
                        channel.config().setAutoRead(true);
                    }
                    answered.complete();
                }));
    }

    /** Takes the frame at hand from the quota, or counts it as dropped. */
    protected final boolean isWithinQuota() {
        boolean within = quota.allowsFrame(heardAt);
        if (!within) {
            droppedFrames++;
            loop.traffic().droppedOverQuota();
        }
        return within;
    }

    /** Whether it is time to tell the client that frames are dropped. */
    protected final boolean warningIsDue() {
        return quota.allowsWarning(heardAt);
    }

    /** Takes frames from the quota, whether or not it has as many. */
    public final void spend(int frames) {
        quota.overdraw(frames, heardAt);
    }

    /** Whether the quota has been used up. A hand-over does not wait for it. */
    protected final boolean mustWait() {
        return !(quota.hasFrame(heardAt) || suspended || closed);
    }

    /** Holds back an answer, and the next frames, for as long as it {@link #mustWait()}. */
    protected final void afterWaiting(Runnable answer) {
        await(() -> loop.when(this::hasWaited).andThen(waited -> answer.run()), this::failed);
    }

    /** The buffer to add one whole frame to, unless it is closed. Call {@link #added()} afterwards. */
    protected final ByteBuf out() {
        return outbox.buffer(loop);
    }

    protected final void added() {
        outbox.added(loop);
    }

    /** Frames that were held back count as arriving when they are let through. */
    private boolean hasWaited() {
        heardAt = loop.now();
        if (mustWait() && !channel.isActive()) {
            // Its backlog would keep a client that has left online for as long as the quota needs for it.
            end(Ending.CLOSED_BY_CLIENT);
        }
        return !mustWait();
    }

    private Future<Void> applyWhatWasRead() {
        // The answer to the login must not be overtaken.
        outbox.flush();
        return inlet.lastRead().compose(read -> allAnswered()).andThen(answered -> ignore());
    }

    private Future<Void> allAnswered() {
        return awaited.isComplete() ? awaited : awaited.compose(answered -> allAnswered());
    }

    private void dropSlowReader() {
        SLOW.report(origin().client().getHostAddress());
        abort(Ending.SLOW_READER);
    }

    /** The client is gone. What it sent before that still counts, though it may be waiting behind a request. */
    private void lose(Ending why) {
        (isLoggedIn() ? allAnswered() : Future.<Void>succeededFuture()).onComplete(_ -> end(why));
    }

    private void end(Ending why) {
        if (!closed) {
            letGo();
            loop.traffic().ended(isLoggedIn() || why == Ending.REDIRECTED ? why : Ending.NOT_LOGGED_IN);
            loop.context.runOnContext(later -> onEnd(why, loop.now()));
        }
    }

    private void letGo() {
        closed = true;
        decoder().close();
        outbox.discard();
        loop.forget(this);
    }
}
