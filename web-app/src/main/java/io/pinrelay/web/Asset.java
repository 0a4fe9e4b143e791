package io.pinrelay.web;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.MimeMapping;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/**
 * One file, ready to be sent.
 *
 * @param immutable whether its path changes with its content
 */
record Asset(String type, Buffer plain, Buffer gzipped, String tag, boolean immutable) {
    private static final Pattern GZIP = Pattern.compile("(?i)\\bgzip\\b(?! *; *q=0(?:\\.0*)?(?![.\\d]))");

    static Asset of(String name, byte[] content, boolean immutable) throws IOException {
        ByteArrayOutputStream gzipped = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(gzipped)) {
            gzip.write(content);
        }
        String type = Objects.requireNonNullElse(MimeMapping.mimeTypeForFilename(name), "application/octet-stream");
        return new Asset(
                type.startsWith("text/") ? type + "; charset=utf-8" : type,
                Buffer.buffer(content),
                Buffer.buffer(gzipped.toByteArray()),
                '"' + new Hash(content).brief() + '"',
                immutable);
    }

    void send(HttpServerRequest request, String policy) {
        // The tag is weak because both encodings have it.
        HttpServerResponse response = request.response()
                .putHeader(HttpHeaders.ETAG, "W/" + tag)
                .putHeader(HttpHeaders.CACHE_CONTROL, immutable ? "max-age=31536000, immutable" : "no-cache")
                .putHeader(HttpHeaders.VARY, HttpHeaders.ACCEPT_ENCODING)
                .putHeader("X-Content-Type-Options", "nosniff");
        // A policy binds pages, pictures opened as pages, and workers. On each module it would outweigh many.
        if (!immutable || type.startsWith("image/")) {
            response.putHeader("Content-Security-Policy", policy)
                    .putHeader("Referrer-Policy", "no-referrer")
                    .putHeader("Cross-Origin-Opener-Policy", "same-origin")
                    .putHeader("Service-Worker-Allowed", Site.PAGE);
        }
        if (String.valueOf(request.getHeader(HttpHeaders.IF_NONE_MATCH)).contains(tag)) {
            response.setStatusCode(304).end();
        } else if (gzipped.length() < plain.length()
                && GZIP.matcher(String.valueOf(request.getHeader(HttpHeaders.ACCEPT_ENCODING)))
                        .find()) {
            end(response.putHeader(HttpHeaders.CONTENT_ENCODING, "gzip"), gzipped);
        } else {
            end(response, plain);
        }
    }

    private void end(HttpServerResponse response, Buffer body) {
        response.putHeader(HttpHeaders.CONTENT_TYPE, type).end(body);
    }
}
