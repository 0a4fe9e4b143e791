package io.pinrelay.session.link;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.WriteBufferWaterMark;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.internal.ContextInternal;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Gathers what one connection is sent during a pass of its loop, for a single write and a single TLS record. */
final class Outbox {
    private static final int PATIENCE_SECONDS = 60;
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

    /** The buffer to add one whole frame to. Call {@link #added} afterwards. */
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

    void added(Loop loop) {
        if (gathered != null && gathered.readableBytes() >= EARLY_FLUSH_SIZE) {
            loop.hoards().moved(flush());
        }
    }

    int endOfPass() {
        listed = false;
        return flush();
    }

    /** Gives the number of bytes. */
    int flush() {
        ByteBuf bytes = gathered;
        if (bytes == null) {
            return 0;
        }
        gathered = null;
        int size = bytes.readableBytes();
        var _ = channel.writeAndFlush(bytes, channel.voidPromise());
        if (!channel.isWritable() && channel.isActive()) {
            onSlowReader.run();
        }
        return size;
    }

    /** Complete unless half of the limit is unsent. Then it completes when that has gone, or the reader has been dropped. */
    Future<Void> room(Loop loop) {
        if (!channel.isActive()
                || channel.bytesBeforeUnwritable() > channel.config().getWriteBufferHighWaterMark() / 2) {
            return Future.succeededFuture();
        }
        Promise<Void> sent = ((ContextInternal) loop.context).promise();
        var _ = channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(written -> sent.complete());
        return sent.future().timeout(PATIENCE_SECONDS, TimeUnit.SECONDS).recover(late -> {
            onSlowReader.run();
            return Future.succeededFuture();
        });
    }

    void discard() {
        if (gathered != null) {
            gathered.release();
            gathered = null;
        }
    }
}
