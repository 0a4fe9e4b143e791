package io.pinrelay.protocol;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class DialectTest {
    private static final String SEED = "2";

    @Property(seed = SEED)
    void aFirstFrameTellsDevicesFromApps(
            @ForAll @IntRange(max = 0xFFFF) int id, @ForAll @IntRange(min = 1, max = 0xFFFF) int length) {
        for (int command : List.of(2, 29)) {
            assertThat(Dialect.of(header(Framing.DEVICE, command, id, length))).isEqualTo(Dialect.DEVICE);
        }
        for (int command : List.of(1, 2, 32, 40, 81)) {
            assertThat(Dialect.of(header(Framing.APP, command, id, length))).isEqualTo(Dialect.APP);
        }
        for (int command : List.of(0, 6, 20, 255)) {
            assertThat(Dialect.of(header(Framing.DEVICE, command, id, length))).isEqualTo(Dialect.UNKNOWN);
        }
    }

    @Example
    void everyHttpMethodIsHttp() {
        for (String method : "GET HEAD POST PUT PATCH DELETE OPTIONS TRACE CONNECT".split(" ", -1)) {
            assertThat(Dialect.of(Unpooled.copiedBuffer(method + " / HTTP/1.1", US_ASCII)))
                    .isEqualTo(Dialect.HTTP);
        }
    }

    @Property(seed = SEED)
    void fiveBytesDecideAndNoneIsRead(@ForAll @Size(max = 8) byte[] bytes) {
        ByteBuf first = Unpooled.wrappedBuffer(bytes);

        assertThat(Dialect.of(first) != null).isEqualTo(bytes.length >= 5);
        assertThat(first.readableBytes()).isEqualTo(bytes.length);
    }

    private static ByteBuf header(Framing framing, int command, int id, int length) {
        ByteBuf header = Unpooled.buffer().writeByte(0xFF).skipBytes(1);
        framing.writeHeader(header, command, id, length);
        return header;
    }
}
