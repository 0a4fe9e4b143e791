package io.pinrelay.session.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.http.HttpHeaders;
import org.jspecify.annotations.Nullable;

/** An answer that is ready as a whole. */
record Reply(int status, @Nullable CharSequence type, String body) {
    static final CharSequence JSON = HttpHeaders.createOptimized("application/json;charset=utf-8");
    static final CharSequence TEXT = HttpHeaders.createOptimized("text/plain;charset=utf-8");

    static final Reply DONE = new Reply(200, null, "");
    static final Reply NOT_FOUND = new Reply(404, null, "");

    static Reply json(String json) {
        return new Reply(200, JSON, json);
    }

    static Reply json(JsonNode json) {
        return json(json.toString());
    }

    static Reply text(String text) {
        return new Reply(200, TEXT, text);
    }
}
