package io.pinrelay.admin.own;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pinrelay.core.history.CsvExport;
import io.pinrelay.protocol.Refusal;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

/**
 * An answer of any length. Its pieces are made on a worker, and the next is asked for only when the client has taken
 * the last. Small ones are gathered, so an answer that fails early is still an error with a cause.
 */
final class Download implements CsvExport.Out {
    private static final int GATHERED_BYTES = 32 * 1024;

    private final HttpServerResponse response;
    private Buffer gathered = Buffer.buffer();

    Download(HttpServerResponse response, String contentType) {
        this.response = response.putHeader(HttpHeaders.CONTENT_TYPE, contentType);
    }

    /** @param name needs no escaping */
    Download saveAs(String name) {
        response.putHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"" + name + "\"");
        return this;
    }

    @Override
    public Future<Void> write(Supplier<String> piece) {
        return writeBytes(() -> piece.get().getBytes(UTF_8));
    }

    Future<Void> writeBytes(Callable<byte[]> piece) {
        return requireNonNull(Vertx.currentContext())
                .executeBlocking(piece, false)
                .compose(bytes -> {
                    if (gathered.appendBytes(bytes).length() < GATHERED_BYTES && !response.closed()) {
                        return Future.succeededFuture();
                    }
                    Buffer full = gathered;
                    gathered = Buffer.buffer(full.length());
                    if (!response.headWritten()) {
                        response.setChunked(true);
                    }
                    return response.write(full).recover(Download::clientLeft);
                });
    }

    Future<Void> end(String last) {
        return response.end(gathered.appendString(last)).recover(Download::clientLeft);
    }

    /** As a refusal, it stays out of the log. */
    private static Future<Void> clientLeft(Throwable unused) {
        return Future.failedFuture(Refusal.illegal("the client has left"));
    }
}
