package io.pinrelay.protocol;

import io.netty.buffer.AbstractByteBufAllocator;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** A decoder, with a record of what it found and of every buffer that it was given. */
final class Conversation implements FrameListener {
    final List<String> heard = new ArrayList<>();
    final List<ByteBuf> fed = new ArrayList<>();
    final List<ByteBuf> allocated = new ArrayList<>();
    final FrameDecoder decoder;

    /** Runs inside the listener, before it reads the body. */
    Runnable reaction = () -> {};

    Conversation(Framing framing, int maxBody) {
        decoder = new FrameDecoder(framing, maxBody, new RecordingAllocator(), this);
    }

    static String frame(int command, int id, byte[] body) {
        return "frame " + command + " #" + id + " " + HexFormat.of().formatHex(body);
    }

    static String response(int id, int status) {
        return "response #" + id + " " + status;
    }

    static String oversized(int id) {
        return "oversized #" + id;
    }

    /** As from a transport: in a buffer that cannot grow, and whose first readable byte is not its first. */
    void feed(byte[] bytes) {
        ByteBuf buffer = UnpooledByteBufAllocator.DEFAULT
                .heapBuffer(bytes.length + 1, bytes.length + 1)
                .writeByte(0xFF)
                .writeBytes(bytes)
                .skipBytes(1);
        fed.add(buffer);
        decoder.feed(buffer);
    }

    long buffersHeld() {
        return Stream.concat(fed.stream(), allocated.stream())
                .filter(buffer -> buffer.refCnt() > 0)
                .count();
    }

    @Override
    public void onFrame(int command, int id, Body body) {
        reaction.run();
        heard.add(frame(command, id, body.rest()));
    }

    @Override
    public void onResponse(int id, int status) {
        reaction.run();
        heard.add(response(id, status));
    }

    @Override
    public void onOversized(int id) {
        reaction.run();
        heard.add(oversized(id));
    }

    private final class RecordingAllocator extends AbstractByteBufAllocator {
        @Override
        protected ByteBuf newHeapBuffer(int initialCapacity, int maxCapacity) {
            ByteBuf buffer = UnpooledByteBufAllocator.DEFAULT.heapBuffer(initialCapacity, maxCapacity);
            allocated.add(buffer);
            return buffer;
        }

        @Override
        protected ByteBuf newDirectBuffer(int initialCapacity, int maxCapacity) {
            return newHeapBuffer(initialCapacity, maxCapacity);
        }

        @Override
        public boolean isDirectBufferPooled() {
            return false;
        }
    }
}
