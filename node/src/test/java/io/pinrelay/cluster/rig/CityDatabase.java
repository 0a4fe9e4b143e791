package io.pinrelay.cluster.rig;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.vertx.core.buffer.Buffer;

/** The smallest GeoIP database in MaxMind's format: one place for IPv4's lower half, and one for its upper half. */
public final class CityDatabase {
    private static final int STRING = 2 << 5;
    private static final int DOUBLE = 3 << 5;
    private static final int UINT16 = 5 << 5;
    private static final int UINT32 = 6 << 5;
    private static final int MAP = 7 << 5;

    /** These two types are named by a second byte. */
    private static final int UINT64 = 2;

    private static final int ARRAY = 4;

    private static final int NODES = 1;
    private static final int SEPARATOR = 16;

    private CityDatabase() {}

    public static byte[] of(double lowerNorth, double lowerEast, double upperNorth, double upperEast) {
        Buffer lower = place(lowerNorth, lowerEast);
        return Buffer.buffer()
                .appendMedium(NODES + SEPARATOR)
                .appendMedium(NODES + SEPARATOR + lower.length())
                .appendBytes(new byte[SEPARATOR])
                .appendBuffer(lower)
                .appendBuffer(place(upperNorth, upperEast))
                .appendBytes("\u00AB\u00CD\u00EFMaxMind.com".getBytes(ISO_8859_1))
                .appendBuffer(map(
                        field("node_count", bytes(UINT32 + 1, NODES)),
                        field("record_size", bytes(UINT16 + 1, 24)),
                        field("ip_version", bytes(UINT16 + 1, 4)),
                        field("database_type", text("Test-City")),
                        field("languages", bytes(0, ARRAY)),
                        field("binary_format_major_version", bytes(UINT16 + 1, 2)),
                        field("binary_format_minor_version", bytes(UINT16)),
                        field("build_epoch", bytes(1, UINT64, 1)),
                        field("description", map(field("en", text("Two places"))))))
                .getBytes();
    }

    private static Buffer place(double north, double east) {
        return map(field(
                "location",
                map(
                        field("latitude", bytes(DOUBLE + 8).appendDouble(north)),
                        field("longitude", bytes(DOUBLE + 8).appendDouble(east)))));
    }

    private static Buffer map(Buffer... fields) {
        Buffer map = bytes(MAP + fields.length);
        for (Buffer field : fields) {
            map.appendBuffer(field);
        }
        return map;
    }

    private static Buffer field(String name, Buffer value) {
        return text(name).appendBuffer(value);
    }

    private static Buffer text(String ascii) {
        return bytes(STRING + ascii.length()).appendString(ascii);
    }

    private static Buffer bytes(int... values) {
        Buffer bytes = Buffer.buffer();
        for (int value : values) {
            bytes.appendByte((byte) value);
        }
        return bytes;
    }
}
