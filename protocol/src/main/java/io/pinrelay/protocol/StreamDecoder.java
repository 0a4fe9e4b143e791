package io.pinrelay.protocol;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.util.concurrent.FastThreadLocal;

/**
 * Cuts a stream into frames, whose layout a subclass knows. It holds a buffer only while a frame is incomplete or it is
 * paused, and allocates nothing for a frame of ordinary size. One thread at a time uses it.
 */
public abstract class StreamDecoder {
    /** Bodies are parsed and copied on from an array, which is cheaper per byte than a Netty buffer. */
    private static final class Scratch {
        final byte[] bytes = new byte[8 * 1024];
        boolean inUse;
    }

    private static final FastThreadLocal<Scratch> SCRATCH = new FastThreadLocal<>() {
        @Override
        protected Scratch initialValue() {
            return new Scratch();
        }
    };

    private final ByteBufAllocator allocator;
    private ByteBuf unread = Unpooled.EMPTY_BUFFER;
    private int maxBody;
    private boolean paused;
    private boolean decoding;
    private boolean closed;

    protected StreamDecoder(int maxBody, ByteBufAllocator allocator) {
        this.maxBody = maxBody;
        this.allocator = allocator;
    }

    public final void maxBody(int bytes) {
        maxBody = bytes;
    }

    /** Decodes the next bytes of the stream, and releases them. */
    public final void feed(ByteBuf bytes) {
        if (unread.isReadable()) {
            unread.writeBytes(bytes);
            bytes.release();
            decode(false);
        } else {
            unread = bytes;
            decode(true);
        }
    }

    /** Holds back frames after the current one, until {@link #resume()}. */
    public final void pause() {
        paused = true;
    }

    public final void resume() {
        paused = false;
        if (!decoding) {
            decode(false);
        }
    }

    public final boolean isPaused() {
        return paused;
    }

    /** The memory that it takes between two reads. */
    public final int heldBytes() {
        return decoding ? 0 : unread.capacity();
    }

    /** Gives up the bytes that it has not decoded, for the caller to release. Only while it is paused. */
    public final ByteBuf takeUnread() {
        ByteBuf rest = unread;
        unread = Unpooled.EMPTY_BUFFER;
        return rest;
    }

    /** Drops what is buffered and all that follows. */
    public final void close() {
        closed = true;
        if (!decoding) {
            keepRemainder(false);
        }
    }

    /**
     * Takes one frame out of the bytes and then tells its listener, or returns false if none is complete.
     *
     * @param scratch is free for the frame's body until this returns
     */
    protected abstract boolean decodeFrame(ByteBuf bytes, byte[] scratch);

    protected final int maxBody() {
        return maxBody;
    }

    private void decode(boolean borrowed) {
        Scratch shared = SCRATCH.get();
        // A listener may resume another decoder, and still needs its own body afterwards.
        Scratch scratch = shared.inUse ? new Scratch() : shared;
        scratch.inUse = true;
        decoding = true;
        try {
            boolean more = true;
            while (more && !paused && !closed) {
                more = decodeFrame(unread, scratch.bytes);
            }
        } finally {
            scratch.inUse = false;
            decoding = false;
            keepRemainder(borrowed);
        }
    }

    /** A borrowed buffer may be far larger than what is left in it, or be the transport's own, so that is copied. */
    private void keepRemainder(boolean borrowed) {
        ByteBuf rest = unread;
        if (closed || !rest.isReadable()) {
            unread = Unpooled.EMPTY_BUFFER;
            rest.release();
        } else if (borrowed) {
            unread = allocator.heapBuffer(rest.readableBytes()).writeBytes(rest);
            rest.release();
        } else {
            rest.discardSomeReadBytes();
        }
    }
}
