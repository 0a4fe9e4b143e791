package io.pinrelay.session.link;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.WriteBufferWaterMark;
import org.jspecify.annotations.Nullable;

/** Gathers what one connection is sent during a pass of its loop, for a single write and a single TLS record. */
final class Outbox {
    private static final int FIRST_SIZE = 512;
    private static final int EARLY_FLUSH_SIZE = 64 * 1024;

    private final Channel channel;
    private final Runnable onSlowReader;
    private @Nullable ByteBuf gathered;
    private boolean listed;

    Outbox(Channel channel, int maxUnsent, Runnable onSlowReader) {
        this.channel = channel;
        this.onSlowReader = onSlowReader;
        channel.config().setWriteBufferWaterMark(new WriteBufferWaterMark(maxUnsent, maxUnsent));
    }

    /** The buffer to add one whole frame to. Call {@link #added()} afterwards. */
    ByteBuf buffer(Loop loop) {
        if (!listed) {
            listed = true;
            loop.flushAfterThisPass(this);
        }
        if (gathered == null) {
            gathered = channel.alloc().ioBuffer(FIRST_SIZE);
        }
        return gathered;
    }

    void added() {
        if (gathered != null && gathered.readableBytes() >= EARLY_FLUSH_SIZE) {
            flush();
        }
    }

    void endOfPass() {
        listed = false;
        flush();
    }

    void flush() {
        ByteBuf bytes = gathered;
        if (bytes != null) {
            gathered = null;
            var unused = channel.writeAndFlush(bytes, channel.voidPromise());
            if (!channel.isWritable() && channel.isActive()) {
                onSlowReader.run();
            }
        }
    }

    void discard() {
        if (gathered != null) {
            gathered.release();
            gathered = null;
        }
    }
}
