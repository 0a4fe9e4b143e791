package io.pinrelay.session.websocket;

import static io.netty.handler.codec.ByteToMessageDecoder.MERGE_CUMULATOR;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;

/** Turns each write into one write of whole messages, and a close into a goodbye. */
final class MessageWriter extends ChannelOutboundHandlerAdapter {
    private final Packing packing;

    /** The start of a frame. It waits for its end, so that a pong or a goodbye can be sent at any time. */
    private ByteBuf unsent = Unpooled.EMPTY_BUFFER;

    MessageWriter(Packing packing) {
        this.packing = packing;
    }

    @Override
    public void write(ChannelHandlerContext context, Object bytes, ChannelPromise promise) {
        ByteBuf stream = (ByteBuf) bytes;
        ByteBuf out = context.alloc().ioBuffer(stream.readableBytes() * 3 / 2);
        // The cumulator copies nothing while all frames are whole.
        unsent = MERGE_CUMULATOR.cumulate(context.alloc(), unsent, stream);
        while (packing.pack(unsent, out)) {}
        if (!unsent.isReadable()) {
            dropUnsent();
        } else if (out.isReadable()) {
            // A buffer of a tunnel is shared, and may be far larger than what is left in it.
            ByteBuf rest = unsent.copy();
            dropUnsent();
            unsent = rest;
        }
        var _ = context.write(out, promise);
    }

    @Override
    public void close(ChannelHandlerContext context, ChannelPromise promise) {
        Goodbye.normal().say(context, promise);
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        dropUnsent();
    }

    private void dropUnsent() {
        unsent.release();
        unsent = Unpooled.EMPTY_BUFFER;
    }
}
