package io.pinrelay.session.device;

import io.pinrelay.core.Limits;
import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Framing;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** What a device's info message means for its connection: how long it may be silent, and what it can take. */
public record DeviceInfo(long idleMillis, int maxBody) {
    static final DeviceInfo NONE_YET = new DeviceInfo(23_000, 250);

    private static final int USUAL_BUFFER = 250;
    private static final int LONGEST_TEXT = 128;
    private static final Set<String> KEPT =
            Set.of("ver", "fw", "dev", "cpu", "con", "build", "tmpl", "h-beat", "buff-in");

    /** Newer firmware has other names for the same facts. */
    private static final Map<String, String> OLDER_NAME = Map.of("blynk", "ver", "mcu", "fw", "conn", "con");

    /** Reads the pairs of an info message, of which the first key has been read. */
    static Map<String, String> read(String firstKey, Body body) {
        Map<String, String> info = new HashMap<>();
        String key = firstKey;
        while (body.hasField()) {
            String name = OLDER_NAME.getOrDefault(key, key);
            String value = body.text();
            boolean outranked = !name.equals(key) && info.containsKey(name);
            if (isKept(name, value) && !outranked) {
                info.put(name, value);
            }
            key = body.hasField() ? body.text() : "";
        }
        return info;
    }

    /** Those of the facts that are worth storing. */
    public static Map<String, String> kept(Map<String, String> facts) {
        Map<String, String> info = new HashMap<>(facts);
        info.entrySet().removeIf(fact -> !isKept(fact.getKey(), fact.getValue()));
        return info;
    }

    static DeviceInfo of(Map<String, String> info) {
        long heartbeat = positive(info, "h-beat", 10);
        long idleSeconds = (heartbeat * 23 + 9) / 10;
        int buffer = positive(info, "buff-in", USUAL_BUFFER);
        return new DeviceInfo(idleSeconds * 1000, Math.min(buffer - Framing.DEVICE.headerSize(), Limits.DEVICE_BODY));
    }

    private static boolean isKept(String name, String value) {
        return KEPT.contains(name) && !value.isEmpty() && value.length() <= LONGEST_TEXT;
    }

    private static int positive(Map<String, String> info, String key, int otherwise) {
        String value = info.getOrDefault(key, "");
        return value.matches("0*[1-9]\\d{0,8}") ? Integer.parseInt(value) : otherwise;
    }
}
