package io.pinrelay.admin.frame;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.protocol.Refusal;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.handler.HttpException;

/** The JSON body that an operation takes. */
final class RequestBody {
    /** Checking more than this would hold up the accounts of the event loop. */
    private static final int SMALL = 4096;

    private final boolean required;
    private final Schema schema;
    private final int limit;

    RequestBody(JsonNode stated, int limit) {
        required = stated.path("required").asBoolean();
        schema = new Schema("the body", stated.requiredAt("/content/application~1json/schema"));
        this.limit = limit;
    }

    /** Reads it from a paused request. Gives a missing node if it may be left out, and is. */
    Future<JsonNode> of(HttpServerRequest request, Vertx vertx) {
        return read(request).compose(body -> {
            String type = request.getHeader(HttpHeaders.CONTENT_TYPE);
            if (body.length() > 0 && type != null && !type.matches("(?i)application/json\\s*(;.*)?")) {
                throw new HttpException(415, "send the body with Content-Type: application/json");
            }
            return body.length() <= SMALL
                    ? Future.succeededFuture(check(body))
                    : vertx.executeBlocking(() -> check(body));
        });
    }

    private JsonNode check(Buffer body) {
        JsonNode json = Json.parse(body);
        if (json.isMissingNode() && required) {
            throw Refusal.illegal("the body is missing");
        }
        return json.isMissingNode() ? json : schema.check(json);
    }

    private Future<Buffer> read(HttpServerRequest request) {
        String announced = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (announced != null && Long.parseLong(announced) > limit) {
            return Future.failedFuture(tooLarge());
        }
        if ("100-continue".equalsIgnoreCase(request.getHeader(HttpHeaders.EXPECT))) {
            request.response().writeContinue();
        }
        Promise<Buffer> whole = Promise.promise();
        Buffer body = Buffer.buffer();
        request.handler(piece -> {
                    if (body.length() + piece.length() <= limit) {
                        body.appendBuffer(piece);
                    } else {
                        whole.tryFail(tooLarge());
                    }
                })
                .exceptionHandler(cause -> whole.tryFail(Refusal.illegal("the body breaks off")))
                .endHandler(ended -> whole.tryComplete(body))
                .resume();
        return whole.future();
    }

    private HttpException tooLarge() {
        return new HttpException(413, "the body is larger than " + limit / 1024 + " KiB");
    }
}
