package io.pinrelay.protocol;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.util.concurrent.FastThreadLocal;

/**
 * Cuts a stream into frames. It holds a buffer only while a frame is incomplete or it is paused, and allocates nothing
 * for a frame of ordinary size. One thread at a time uses it.
 */
public final class FrameDecoder {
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

    private final Framing framing;
    private final ByteBufAllocator allocator;
    private final FrameListener listener;
    private final Body body = new Body(new byte[0]);
    private ByteBuf unread = Unpooled.EMPTY_BUFFER;
    private int maxBody;
    private boolean paused;
    private boolean decoding;
    private boolean closed;

    public FrameDecoder(Framing framing, int maxBody, ByteBufAllocator allocator, FrameListener listener) {
        this.framing = framing;
        this.maxBody = maxBody;
        this.allocator = allocator;
        this.listener = listener;
    }

    public void maxBody(int bytes) {
        maxBody = bytes;
    }

    /** Decodes the next bytes of the stream, and releases them. */
    public void feed(ByteBuf bytes) {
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
    public void pause() {
        paused = true;
    }

    public void resume() {
        paused = false;
        if (!decoding) {
            decode(false);
        }
    }

    public boolean isPaused() {
        return paused;
    }

    /** Gives up the bytes that it has not decoded, for the caller to release. Only while it is paused. */
    public ByteBuf takeUnread() {
        ByteBuf rest = unread;
        unread = Unpooled.EMPTY_BUFFER;
        return rest;
    }

    /** Drops what is buffered and all that follows. */
    public void close() {
        closed = true;
        if (!decoding) {
            keepRemainder(false);
        }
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
                more = decodeFrame(scratch.bytes);
            }
        } finally {
            scratch.inUse = false;
            decoding = false;
            keepRemainder(borrowed);
        }
    }

    private boolean decodeFrame(byte[] scratch) {
        int available = unread.readableBytes() - framing.headerSize();
        if (available < 0) {
            return false;
        }
        int start = unread.readerIndex();
        int commandAndId = unread.getUnsignedMedium(start);
        int command = commandAndId >>> 16;
        int id = commandAndId & 0xFFFF;
        long lengthOrStatus = framing.lengthOrStatus(unread, start);
        if (command == Command.RESPONSE) {
            unread.skipBytes(framing.headerSize());
            listener.onResponse(id, (int) lengthOrStatus);
            return true;
        }
        if (lengthOrStatus > maxBody) {
            closed = true;
            listener.onOversized(id);
            return false;
        }
        int length = (int) lengthOrStatus;
        if (length > available) {
            return false;
        }
        byte[] content = length <= scratch.length ? scratch : new byte[length];
        unread.getBytes(start + framing.headerSize(), content, 0, length);
        unread.readerIndex(start + framing.headerSize() + length);
        body.reset(content, length);
        listener.onFrame(command, id, body);
        body.reset(scratch, 0);
        return true;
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
