package io.pinrelay.session.link;

import io.netty.buffer.ByteBuf;
import io.pinrelay.core.Limits;
import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Dialect;
import io.pinrelay.protocol.FrameDecoder;
import io.pinrelay.protocol.FrameListener;
import io.pinrelay.protocol.Framing;
import io.pinrelay.protocol.Status;
import io.pinrelay.protocol.StreamDecoder;
import io.pinrelay.session.live.Ending;
import io.vertx.core.Future;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A device's or an app's connection, as frames of the Blynk protocol. It answers pings, and leaves the meaning of the
 * rest to its {@link Conversation}.
 */
public final class Link extends Connection implements FrameListener {
    private final Framing framing;
    private final FrameDecoder decoder;
    private Conversation conversation;
    private int maxBody = Integer.MAX_VALUE;

    public Link(Inlet inlet, Dialect dialect, Loop loop, int messageRate, Function<Link, Conversation> login) {
        super(inlet, dialect, loop, messageRate);
        boolean app = dialect == Dialect.APP;
        framing = app ? Framing.APP : Framing.DEVICE;
        decoder = new FrameDecoder(
                framing,
                app ? Limits.APP_BODY_BEFORE_LOGIN : Limits.DEVICE_BODY_BEFORE_LOGIN,
                channel().alloc(),
                this);
        conversation = login.apply(this);
    }

    public Framing framing() {
        return framing;
    }

    /** Answers the login and goes on with the session. Returns false if the connection has ended meanwhile. */
    public boolean logIn(int id, Conversation session) {
        if (admit(framing == Framing.APP ? Limits.APP_BODY : Limits.DEVICE_BODY)) {
            conversation = session;
            respond(id, Status.OK);
        }
        return !isClosed();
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
        await(work, cause -> refuse(id, cause));
    }

    public void respond(int id, Status status) {
        if (!isClosed()) {
            framing.writeHeader(out(), Command.RESPONSE, safeId(id), status.code());
            added();
        }
    }

    @Override
    public boolean send(int command, int id, byte[] head, byte[] tail, int offset, int length) {
        if (isClosed()) {
            return false;
        }
        if (head.length + length > maxBody) {
            loop().traffic().droppedTooLarge();
            return false;
        }
        ByteBuf out = out();
        framing.writeHeader(out, command, safeId(id), head.length + length);
        out.writeBytes(head).writeBytes(tail, offset, length);
        added();
        loop().traffic().sent();
        return true;
    }

    @Override
    public void onFrame(int command, int id, Body body) {
        loop().traffic().received();
        if (command == Command.PING && isLoggedIn()) {
            respond(id, Status.OK);
        } else if (command >= Command.FIRST_INVALID) {
            close(Ending.BAD_FRAME);
        } else if (isWithinQuota()) {
            try {
                conversation.onFrame(command, id, body);
            } catch (RuntimeException e) {
                refuse(id, e);
            }
        } else if (warningIsDue()) {
            respond(id, Status.QUOTA_EXCEEDED);
        }
    }

    @Override
    public void onResponse(int id, int status) {
        if (!isLoggedIn()) {
            close(Ending.BAD_FRAME);
        }
    }

    @Override
    public void onOversized(int id) {
        respond(id, Status.QUOTA_EXCEEDED);
        close(Ending.FRAME_TOO_BIG);
    }

    @Override
    protected StreamDecoder decoder() {
        return decoder;
    }

    @Override
    protected void onEnd(Ending why, long now) {
        conversation.onEnd(why, now);
    }

    private void refuse(int id, Throwable cause) {
        Status status = failed(cause);
        respond(id, status);
        if (status == Status.SERVER_ERROR && !isLoggedIn()) {
            // Clients try again only after a close.
            close(Ending.NOT_LOGGED_IN);
        }
    }

    /** Nearly all firmware hangs up on id 0. */
    private int safeId(int id) {
        return id == 0 && framing == Framing.DEVICE ? 1 : id;
    }
}
