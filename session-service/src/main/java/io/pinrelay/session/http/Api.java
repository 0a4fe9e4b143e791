package io.pinrelay.session.http;

import io.pinrelay.protocol.Pin;
import io.pinrelay.protocol.Refusal;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerRequest;

/** One of the two APIs: its paths, and its way of wording an error. */
interface Api {
    String WRONG_PIN = "Wrong pin format.";

    boolean owns(String path);

    /** It may throw, or fail. If it streams the answer by itself, the reply that it gives afterwards is not sent. */
    Future<Reply> serve(HttpServerRequest request, String path);

    Reply error(Rejection rejection);

    /** Published examples have paths both with it and without. */
    static String withoutEndSlash(String path) {
        return path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }

    /** The text, once it is known to be a pin such as {@code V1}. */
    static String pin(String text) {
        try {
            Pin.named(text);
            return text;
        } catch (Refusal notAPin) {
            throw Rejection.bad(WRONG_PIN);
        }
    }
}
