package io.pinrelay.session.websocket;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.ContinuationWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameEncoder;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.pinrelay.protocol.Dialect;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Netty's codec plays the client. Bytes are written in hexadecimal. */
class PackingTest {
    private static final String LONG = "0123456789abcdef".repeat(16);

    @ParameterizedTest
    @CsvSource({
        "DEVICE, 140002 aabbcc LONG 060003 00000400000007",
        "APP, 14000200000083 aabbcc LONG 06000300000000 00000400000004"
    })
    void whatComesInMayBeCutAnywhere(Dialect dialect, String stream) {
        String wire = masked(
                new BinaryWebSocketFrame(false, 0, bytes("14")),
                new PingWebSocketFrame(bytes("0102030405")),
                new ContinuationWebSocketFrame(false, 0, bytes("")),
                new ContinuationWebSocketFrame(false, 0, bytes("0002 aabbcc")),
                new PongWebSocketFrame(bytes("06")),
                new ContinuationWebSocketFrame(true, 0, bytes(LONG)),
                new TextWebSocketFrame(false, 0, "ski"),
                new ContinuationWebSocketFrame(true, 0, "pped"),
                new BinaryWebSocketFrame(false, 0, bytes("060003")),
                new ContinuationWebSocketFrame(true, 0, bytes("")),
                new BinaryWebSocketFrame(bytes("000004 00000007")),
                new CloseWebSocketFrame(),
                new BinaryWebSocketFrame(bytes("060005")));
        for (List<String> pieces : cuts(wire)) {
            EmbeddedChannel server = server(dialect);
            pieces.stream().takeWhile(piece -> server.isOpen()).forEach(piece -> server.writeInbound(bytes(piece)));

            assertThat(drain(server.inboundMessages()))
                    .isEqualTo(stream.replace("LONG", LONG).replace(" ", ""));
            assertThat(received(server)).containsExactly("pong 0102030405", "close 1000");
            assertThat(server.isOpen()).isFalse();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "DEVICE, 00000100c8 1400020080LONG 1400030000, 00000100c8 1400020080LONG 1400030000",
        "APP, 000001000000c8 14000200000080LONG 14000300000000, 000001000000c8 140002LONG 140003"
    })
    void whatGoesOutMayBeCutAnywhere(Dialect dialect, String stream, String messages) {
        for (List<String> pieces : cuts(stream.replace("LONG", LONG).replace(" ", ""))) {
            EmbeddedChannel server = server(dialect);
            // A tunnel's pieces are slices of a buffer that it still uses.
            ByteBuf trunk = bytes(String.join("", pieces));
            pieces.forEach(piece -> server.writeOutbound(trunk.readRetainedSlice(piece.length() / 2)));

            assertThat(server.outboundMessages()).as("one write for each").hasSameSizeAs(pieces);
            assertThat(received(server))
                    .containsExactly(messages.replace("LONG", LONG).split(" "));
            assertThat(trunk.refCnt()).isOne();
        }
    }

    @Test
    void mqttsBytesPassAsTheyAre() {
        EmbeddedChannel server = server(Dialect.MQTT);
        server.writeInbound(bytes(masked(new BinaryWebSocketFrame(bytes("c000 c0")))));
        server.writeOutbound(bytes("d000 d000"));
        server.writeInbound(bytes(masked(new TextWebSocketFrame("no"))));

        assertThat(drain(server.inboundMessages())).isEqualTo("c000c0");
        assertThat(received(server)).containsExactly("d000d000", "close 1003");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            unmasked,                 82 00,                           1002
            compressed,               c2 80 00000000,                  1002
            an unknown opcode,        83 80 00000000,                  1002
            a lone continuation,      80 80 00000000,                  1002
            a message inside another, 02 80 00000000 82 80 00000000,   1002
            a long ping,              89 fe,                           1002
            a ping in fragments,      09 80 00000000,                  1002
            a negative length,        82 ff 8000000000000000 00000000, 1002
            half an id,               82 82 00000000 0600,             1007
            """)
    void aBrokenFrameEndsTheConnection(String fault, String wire, int status) {
        EmbeddedChannel server = server(Dialect.APP);
        server.writeInbound(bytes(wire));

        assertThat(received(server)).as(fault).containsExactly("close " + status);
        assertThat(server.inboundMessages()).isEmpty();
        assertThat(server.isOpen()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"false, 1024", "true, 524288"})
    void fragmentsAreHeldUpToTheLimitThatTheLoginSets(boolean loggedIn, int limit) {
        EmbeddedChannel server = server(Dialect.APP, loggedIn);
        server.writeInbound(bytes(masked(new BinaryWebSocketFrame(false, 0, bytes("150002" + "00".repeat(limit))))));
        assertThat(server.isOpen()).isTrue();

        server.writeInbound(bytes(masked(new ContinuationWebSocketFrame(false, 0, bytes("00")))));
        assertThat(received(server)).containsExactly("close 1009");
    }

    @Test
    void aClientThatPingsWithoutReadingIsDropped() {
        EmbeddedChannel server = server(Dialect.DEVICE);
        server.unsafe().outboundBuffer().setUserDefinedWritability(1, false);
        server.writeInbound(bytes(masked(new PingWebSocketFrame())));
        assertThat(server.isOpen()).isFalse();
    }

    private static EmbeddedChannel server(Dialect dialect) {
        return server(dialect, false);
    }

    private static EmbeddedChannel server(Dialect dialect, boolean loggedIn) {
        var channel = new EmbeddedChannel();
        Packing.install(dialect, channel.pipeline(), () -> loggedIn, _ -> {});
        return channel;
    }

    /** In two at each byte, and into single bytes. */
    private static List<List<String>> cuts(String hex) {
        List<List<String>> cuts = new ArrayList<>();
        for (int at = 0; at < hex.length(); at += 2) {
            cuts.add(List.of(hex.substring(0, at), hex.substring(at)));
        }
        cuts.add(List.of(hex.split("(?<=\\G..)")));
        return cuts;
    }

    private static String masked(WebSocketFrame... frames) {
        var client = new EmbeddedChannel(new WebSocket13FrameEncoder(true));
        client.writeOutbound((Object[]) frames);
        return drain(client.outboundMessages());
    }

    private static List<String> received(EmbeddedChannel server) {
        var client = new EmbeddedChannel(new WebSocket13FrameDecoder(false, false, 1024));
        client.writeInbound(bytes(drain(server.outboundMessages())));
        List<String> messages = new ArrayList<>();
        for (WebSocketFrame frame = client.readInbound(); frame != null; frame = client.readInbound()) {
            String kind = frame instanceof PongWebSocketFrame ? "pong " : "";
            messages.add(
                    frame instanceof CloseWebSocketFrame close
                            ? "close " + close.statusCode()
                            : kind + ByteBufUtil.hexDump(frame.content()));
            frame.release();
        }
        return messages;
    }

    private static String drain(Queue<Object> buffers) {
        var hex = new StringBuilder();
        while (buffers.poll() instanceof ByteBuf buffer) {
            hex.append(ByteBufUtil.hexDump(buffer));
            buffer.release();
        }
        return hex.toString();
    }

    private static ByteBuf bytes(String hex) {
        return Unpooled.buffer().writeBytes(HexFormat.of().parseHex(hex.replace(" ", "")));
    }
}
