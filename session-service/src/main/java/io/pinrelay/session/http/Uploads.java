package io.pinrelay.session.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.core.Limits;
import io.pinrelay.core.Texts;
import io.pinrelay.core.account.Values;
import io.pinrelay.protocol.Refusal;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.regex.Pattern;

/** Reads requests' JSON bodies. Nothing is buffered for a token that is not known. */
record Uploads(Homes homes, Transfers transfers) {
    private static final int LARGEST = Limits.APP_BODY;

    /** A body that is announced as no larger costs about what its connection does. */
    private static final int SMALL = 4_096;

    private static final Pattern JSON_TYPE = Pattern.compile("(?i)application/json\\s*(;.*)?");

    /** @param wrongType the API's words for a body that is not declared as JSON */
    Future<JsonNode> json(HttpServerRequest request, String token, String wrongType) {
        if (!JSON_TYPE
                .matcher(String.valueOf(request.getHeader(HttpHeaders.CONTENT_TYPE)))
                .matches()) {
            throw Rejection.bad(wrongType);
        }
        String header = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        long length = header == null ? LARGEST : Long.parseLong(header);
        if (length > LARGEST) {
            throw tooLarge();
        }
        request.pause();
        return homes.tokens()
                .accountOf(token, false)
                .compose(known -> length <= SMALL ? read(request) : transfers.run(token, () -> read(request)))
                .map(Uploads::parse);
    }

    private static Future<Buffer> read(HttpServerRequest request) {
        if (request.response().closed()) {
            return Future.failedFuture(cutShort());
        }
        Promise<Buffer> whole = Promise.promise();
        Buffer body = Buffer.buffer();
        request.handler(part -> {
            if (body.length() + part.length() > LARGEST) {
                whole.tryFail(tooLarge());
            } else {
                body.appendBuffer(part);
            }
        });
        request.endHandler(end -> whole.tryComplete(body));
        request.exceptionHandler(broken -> whole.tryFail(cutShort()));
        if (request.headers().contains(HttpHeaders.EXPECT, HttpHeaders.CONTINUE, true)) {
            request.response().writeContinue();
        }
        request.resume();
        return whole.future();
    }

    private static JsonNode parse(Buffer body) {
        try {
            return Values.parse(body.getBytes());
        } catch (Refusal broken) {
            throw unreadable(body.toString());
        }
    }

    static Rejection unreadable(Object body) {
        return Rejection.bad("Error parsing body param. " + Texts.cut(body.toString(), 200));
    }

    private static Rejection tooLarge() {
        return new Rejection(413, "The body is larger than " + LARGEST / 1_024 + " KiB.");
    }

    private static Rejection cutShort() {
        return Rejection.bad("The body is incomplete.");
    }
}
