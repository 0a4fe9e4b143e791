package io.pinrelay.e2e.client;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.zip.InflaterInputStream;

public final class Zlib {
    private Zlib() {}

    public static byte[] inflate(byte[] compressed) {
        try (var in = new InflaterInputStream(new ByteArrayInputStream(compressed))) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new AssertionError("Not a zlib stream", e);
        }
    }
}
