package io.pinrelay.node.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.FrameDecoder;
import io.pinrelay.protocol.FrameListener;
import io.pinrelay.protocol.Framing;
import io.pinrelay.protocol.Status;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.NetSocket;
import java.util.function.Consumer;

/** A client's end of a connection, in frames. One thread at a time sends; frames arrive on the event loop. */
final class Link {
    private static final int MAX_BODY = 32 << 20;

    /** A frame with a body has the status OK. */
    @SuppressWarnings("ArrayRecordComponent") // Frames are never compared.
    record Frame(int command, int id, int status, byte[] body) {
        boolean is(Status expected) {
            return status == expected.code();
        }
    }

    private final NetSocket socket;
    private final Framing framing;
    private int lastId;

    Link(NetSocket socket, Framing framing, Consumer<Frame> receiver, Runnable onClose) {
        this.socket = socket;
        this.framing = framing;
        FrameDecoder decoder =
                new FrameDecoder(framing, MAX_BODY, UnpooledByteBufAllocator.DEFAULT, new FrameListener() {
                    @Override
                    public void onFrame(int command, int id, Body body) {
                        receiver.accept(new Frame(command, id, Status.OK.code(), body.rest()));
                    }

                    @Override
                    public void onResponse(int id, int status) {
                        receiver.accept(new Frame(Command.RESPONSE, id, status, new byte[0]));
                    }

                    @Override
                    public void onOversized(int id) {
                        socket.close();
                    }
                });
        socket.handler(bytes -> decoder.feed(Unpooled.wrappedBuffer(bytes.getBytes())));
        socket.exceptionHandler(failure -> socket.close());
        socket.closeHandler(closed -> {
            decoder.close();
            onClose.run();
        });
    }

    /** Returns the frame's id. */
    int send(int command, String... fields) {
        lastId = lastId % 0xFFFF + 1;
        byte[] body = String.join("\0", fields).getBytes(UTF_8);
        ByteBuf frame = Unpooled.buffer(framing.headerSize() + body.length);
        framing.writeHeader(frame, command, lastId, body.length);
        socket.write(Buffer.buffer(ByteBufUtil.getBytes(frame.writeBytes(body))));
        return lastId;
    }

    boolean isCongested() {
        return socket.writeQueueFull();
    }

    void close() {
        socket.close();
    }
}
