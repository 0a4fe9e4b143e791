package io.pinrelay.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.mqtt.MqttMessage;
import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Dialect;
import io.pinrelay.protocol.FrameDecoder;
import io.pinrelay.protocol.FrameListener;
import io.pinrelay.protocol.Framing;
import io.pinrelay.protocol.Refusal;
import io.pinrelay.protocol.StreamDecoder;
import io.pinrelay.session.mqtt.wire.PacketCodec;
import io.pinrelay.session.mqtt.wire.PacketListener;
import io.pinrelay.session.mqtt.wire.Publication;
import io.pinrelay.session.mqtt.wire.Violation;
import io.pinrelay.session.websocket.Packing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What a connection's bytes say, in each dialect and inside a WebSocket, does not depend on how the network cuts them up. */
public final class StreamFuzz implements FrameListener, PacketListener {
    private static final int MAX_BODY = 300;

    private final List<String> heard = new ArrayList<>();

    private StreamFuzz() {}

    public static void fuzzerTestOneInput(FuzzedDataProvider data) {
        Dialect carried = data.pickValue(new Dialect[] {null, Dialect.DEVICE, Dialect.APP, Dialect.MQTT});
        int piece = data.consumeInt(1, 20);
        byte[] bytes = data.consumeRemainingAsBytes();
        Dialect dialect = carried != null ? carried : Dialect.of(Unpooled.wrappedBuffer(bytes));
        if (dialect == Dialect.DEVICE || dialect == Dialect.APP || dialect == Dialect.MQTT) {
            assertThat(new StreamFuzz().read(dialect, carried != null, bytes, piece))
                    .isEqualTo(new StreamFuzz().read(dialect, carried != null, bytes, bytes.length));
        }
    }

    private List<String> read(Dialect dialect, boolean webSocket, byte[] bytes, int piece) {
        StreamDecoder decoder = dialect == Dialect.MQTT
                ? new PacketCodec(MAX_BODY, ByteBufAllocator.DEFAULT, this)
                : new FrameDecoder(
                        dialect == Dialect.APP ? Framing.APP : Framing.DEVICE,
                        MAX_BODY,
                        ByteBufAllocator.DEFAULT,
                        this);
        EmbeddedChannel channel = new EmbeddedChannel();
        if (webSocket) {
            Packing.install(dialect, channel.pipeline(), () -> true, _ -> {});
        }
        channel.pipeline().addLast(new ChannelInboundHandlerAdapter() {
            @Override
            public void channelRead(ChannelHandlerContext context, Object stream) {
                decoder.feed((ByteBuf) stream);
            }
        });
        for (int at = 0; at < bytes.length && channel.isOpen(); at += piece) {
            channel.writeInbound(Unpooled.copiedBuffer(bytes, at, Math.min(piece, bytes.length - at)));
        }
        decoder.close();
        channel.finishAndReleaseAll();
        return heard;
    }

    @Override
    public void onFrame(int command, int id, Body body) {
        heard.add(command + " " + id + Arrays.toString(body.copy().rest()) + body.fieldCount());
        try {
            if (body.followsDash()) {
                heard.add(body.numberBeforeDash() + "-" + body.number());
            }
            heard.add(body.isWrite() + " " + body.pin() + body.text() + body.restAsText());
        } catch (Refusal refusal) {
            heard.add(refusal.getMessage());
        }
    }

    @Override
    public void onResponse(int id, int status) {
        heard.add(id + ": " + status);
    }

    @Override
    public void onOversized(int id) {
        heard.add(id + " is too large");
    }

    @Override
    public void onPublish(Publication publication) {
        heard.add(publication.topic() + publication.packetId() + Arrays.toString(publication.payload()));
    }

    @Override
    public void onPacket(MqttMessage packet, byte[] bytes) {
        heard.add(Arrays.toString(bytes));
    }

    @Override
    public void onViolation(Violation violation) {
        heard.add(violation.name());
    }
}
