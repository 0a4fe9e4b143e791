package io.pinrelay.session.mqtt.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.mqtt.MqttDecoder;
import io.netty.handler.codec.mqtt.MqttMessage;
import io.netty.handler.codec.mqtt.MqttPublishMessage;
import io.pinrelay.protocol.Pin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PacketCodecTest {
    private static final String CONNECT_3 = "100c 00044d515454 04 02 003c 0000";
    private static final String CONNECT_5 = "100d 00044d515454 05 02 003c 00 0000";
    private static final String LONG_VALUE = "31".repeat(125);
    private static final String STREAM_3 =
            CONNECT_3 + "8206 0001 000123 00" + "3004 000174 35" + "3b8201 000174 ffff" + LONG_VALUE + "c000 e000";
    private static final String STREAM_5 = CONNECT_5 + "8207 0001 00 000123 00" + "3007 000174 020101 35"
            + "3b8301 000174 ffff 00" + LONG_VALUE + "c000 e000";

    /** Writes down what a codec finds. */
    private static final class Heard implements PacketListener {
        final List<String> lines = new ArrayList<>();
        final PacketCodec codec = new PacketCodec(65_535, ByteBufAllocator.DEFAULT, this);

        static List<String> from(byte[]... pieces) {
            var heard = new Heard();
            Arrays.stream(pieces).map(Unpooled::wrappedBuffer).forEach(heard.codec::feed);
            heard.codec.close();
            return heard.lines;
        }

        @Override
        public void onPublish(Publication publication) {
            lines.add(publication.packetId() + " " + publication.topic() + " "
                    + publication.asWrite(Pin.named("V255")).restAsText().replace('\0', '·'));
        }

        @Override
        public void onPacket(MqttMessage packet, byte[] bytes) {
            lines.add(packet.fixedHeader().messageType().name());
        }

        @Override
        public void onViolation(Violation violation) {
            lines.add(violation.name());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"3", "5"})
    void aStreamMayBeSplitAtEveryByte(String version) {
        byte[] stream = bytes(version.equals("5") ? STREAM_5 : STREAM_3);
        for (int cut = 0; cut <= stream.length; cut++) {
            assertThat(Heard.from(Arrays.copyOf(stream, cut), Arrays.copyOfRange(stream, cut, stream.length)))
                    .containsExactly(
                            "CONNECT",
                            "SUBSCRIBE",
                            "0 t vw·255·5",
                            "65535 t vw·255·" + "1".repeat(125),
                            "PINGREQ",
                            "DISCONNECT");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "a length of five digits, 30 80808080 00, MALFORMED",
        "a length past the limit, 30 808004, TOO_LARGE",
        "no topic's length, 3001 00, MALFORMED",
        "no topic, 3004 0000 00 35, MALFORMED",
        "a topic past the end, 3003 0002 74, MALFORMED",
        "no packet id, 3204 000174 00, MALFORMED",
        "packet id 0, 3206 000174 0000 00, MALFORMED",
        "no properties' length, 3003 000174, MALFORMED",
        "properties past the end, 3005 000174 02 01, MALFORMED",
        "QoS 2, 3406 000174 0001 00, QOS_2",
        "QoS 3, 3606 000174 0001 00, MALFORMED",
        "type 0, 0000, MALFORMED",
        "reserved flags, c100, MALFORMED",
        "a ping with a body, c002 c000, MALFORMED",
        "a filter past the end, 8206 0001 00 0009 23, MALFORMED",
        "a subscription to nothing, 8203 0001 00, MALFORMED",
        "an end of no subscription, a203 0001 00, MALFORMED"
    })
    void nothingIsDecodedAfterABadPacket(String what, String hex, String violation) {
        assertThat(Heard.from(bytes(CONNECT_5 + hex + "c000"))).as(what).containsExactly("CONNECT", violation);
    }

    @Test
    void damageNeverThrowsAndDoesNotDependOnWhereTheStreamIsSplit() {
        var random = new Random(8);
        for (int round = 0; round < 2_000; round++) {
            byte[] stream = bytes(random.nextBoolean() ? STREAM_5 : STREAM_3);
            stream[random.nextInt(45)] = (byte) random.nextInt();
            int cut = random.nextInt(stream.length);
            assertThat(Heard.from(Arrays.copyOf(stream, cut), Arrays.copyOfRange(stream, cut, stream.length)))
                    .isEqualTo(Heard.from(stream));
        }
    }

    /** The lengths are those around the points where their encoding gains a digit. */
    @ParameterizedTest
    @ValueSource(ints = {0, 122, 123, 16_378, 16_379, 65_000})
    void nettyReadsWhatIsPublished(int length) {
        PacketCodec codec = new Heard().codec;
        byte[] topic = "t".getBytes(UTF_8);
        ByteBuf out = Unpooled.buffer();
        codec.writePublishHeader(out, topic, 40_000, length);
        assertThat(out.writeZero(length).readableBytes()).isEqualTo(codec.publishSize(topic, 40_000, length));

        var netty = new EmbeddedChannel(new MqttDecoder(100_000));
        netty.writeInbound(out);
        MqttPublishMessage read = netty.readInbound();
        assertThat(read.variableHeader().topicName()).isEqualTo("t");
        assertThat(read.variableHeader().packetId()).isEqualTo(40_000);
        assertThat(read.payload().readableBytes()).isEqualTo(length);
        read.release();
    }

    private static byte[] bytes(String hex) {
        return HexFormat.of().parseHex(hex.replace(" ", ""));
    }
}
