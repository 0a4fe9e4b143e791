package io.pinrelay.session.imports;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import io.pinrelay.protocol.Sha256;
import io.vertx.core.json.Json;
import java.util.HexFormat;
import java.util.Map;

/**
 * What imports have brought into one account. It is stored as JSON, so it only ever gains fields.
 *
 * @param savedAt of the newest copy so far
 * @param dashboards by their ids on the legacy server
 */
@JsonIgnoreProperties(ignoreUnknown = true)
record Ledger(long savedAt, Map<Integer, Entry> dashboards) {
    static final Ledger EMPTY = new Ledger(Long.MIN_VALUE, Map.of());

    /**
     * @param id of the dashboard here. With the time, it tells that one from a later one of the same id
     * @param parts the fingerprint of each, as the legacy server last had it
     * @param keys those that the devices got, by id
     */
    @JsonIgnoreProperties(ignoreUnknown = true)
    record Entry(int id, long createdAt, Map<String, String> parts, Map<Integer, Long> keys) {}

    static Ledger parse(String json) {
        return Json.decodeValue(json, Ledger.class);
    }

    String json() {
        return Json.encode(this);
    }

    static String fingerprint(String text) {
        return fingerprint(text.getBytes(UTF_8));
    }

    static String fingerprint(byte[] bytes) {
        return HexFormat.of().formatHex(Sha256.of(bytes), 0, 8);
    }
}
