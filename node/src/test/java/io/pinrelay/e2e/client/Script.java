package io.pinrelay.e2e.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;

/** A client of the HTTP APIs that take a device's token. It follows no redirect. */
public record Script(Endpoint endpoint, String token) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public record Answer(HttpResponse<byte[]> response) {
        public int status() {
            return response.statusCode();
        }

        public String text() {
            return new String(response.body(), UTF_8);
        }

        public String header(String name) {
            return response.headers().firstValue(name).orElse("");
        }

        /** Asserts a success, and gives the body. */
        public String ok() {
            assertThat(status()).as(text()).isEqualTo(200);
            return text();
        }

        /** Asserts an error of the legacy API. */
        public void fails(int status, String message) {
            assertThat(status() + " " + text()).isEqualTo(status + " " + message);
        }

        /** Asserts an error of the cloud API. */
        public void failsInJson(int status, String message) {
            fails(status, "{\"error\":{\"message\":\"" + message + "\"}}");
        }
    }

    /** A GET of the legacy API, such as {@code get/V1}. */
    public Answer legacy(String path) {
        return legacy("GET", path, null);
    }

    public Answer legacy(String method, String path, String json) {
        return send(method, "/" + token + "/" + path, json);
    }

    /** A GET of the cloud API, such as {@code get?v1}. */
    public Answer cloud(String action) {
        return cloud("GET", action, null);
    }

    public Answer cloud(String method, String action, String json) {
        return send(method, "/external/api/" + action + (action.contains("?") ? "&" : "?") + "token=" + token, json);
    }

    public Answer send(String method, String path, String json) {
        return json == null
                ? send(method, path, null, BodyPublishers.noBody())
                : send(method, path, "application/json", BodyPublishers.ofString(json));
    }

    public Answer send(String method, String path, String type, BodyPublisher body) {
        var request = HttpRequest.newBuilder(URI.create(root() + path))
                .timeout(Duration.ofMillis(2 * Endpoint.PATIENCE_MILLIS))
                .method(method, body);
        if (type != null) {
            request.header("Content-Type", type);
        }
        try {
            return new Answer(HTTP.send(request.build(), BodyHandlers.ofByteArray()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public String root() {
        return "http://" + endpoint.host() + ":" + endpoint.plainPort();
    }
}
