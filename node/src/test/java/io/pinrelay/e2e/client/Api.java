package io.pinrelay.e2e.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/**
 * A client of the web API. Paths are relative to /api/v1, unless they start with two slashes, as {@code //metrics} does.
 * A body is a {@link JsonNode}, or the fields of an object in the relaxed form of {@link Json#object}.
 */
public record Api(Endpoint endpoint, String token) {
    public static final String ADMIN = "admin@pinrelay.local";

    /** The password of {@link Credentials#fresh}. */
    public static final String PASSWORD = "a long test password";

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** The text of a ZIP file is the names and contents of its entries. */
    public record Answer(int status, String text, HttpHeaders headers) {
        public JsonNode json() {
            return Json.parse(text);
        }

        /** Asserts a success, and gives the body: a missing node if there is none. */
        public JsonNode ok() {
            assertThat(status).as(text).isBetween(200, 204);
            return json();
        }

        /** Asserts an error with this status, and gives its cause. */
        public String refused(int expected) {
            assertThat(status).as(text).isEqualTo(expected);
            assertThat(json().path("cause").asText()).isNotEmpty();
            return json().path("cause").asText();
        }

        public String header(String name) {
            return headers.firstValue(name).orElse("");
        }
    }

    public static Api anonymous(Endpoint endpoint) {
        return new Api(endpoint, null);
    }

    public static Api login(Endpoint endpoint, Account account) {
        return login(endpoint, account.credentials().email(), PASSWORD);
    }

    public static Api login(Endpoint endpoint, String email, String password) {
        return new Api(
                endpoint,
                anonymous(endpoint).tryLogin(email, password).ok().get("token").asText());
    }

    public Answer tryLogin(String email, String password) {
        return post("/login", Json.object("").put("email", email).put("password", password));
    }

    /** The same login at another node. */
    public Api at(Endpoint other) {
        return new Api(other, token);
    }

    public Answer get(String path) {
        return call("GET", path, null);
    }

    public Answer delete(String path) {
        return call("DELETE", path, null);
    }

    public Answer post(String path) {
        return call("POST", path, null);
    }

    public Answer post(String path, Object body) {
        return call("POST", path, body);
    }

    public Answer put(String path, Object body) {
        return call("PUT", path, body);
    }

    public Answer patch(String path, Object body) {
        return call("PATCH", path, body);
    }

    public Answer call(String method, String path, Object body) {
        Object json = body instanceof String fields ? Json.object(fields) : body;
        return send(method, path, "application/json", json == null ? null : json.toString());
    }

    /** Sends the body as it is. */
    public Answer send(String method, String path, String contentType, String body) {
        return send(method, path, body == null ? Map.of() : Map.of("Content-Type", contentType), body);
    }

    public Answer send(String method, String path, Map<String, String> headers, String body) {
        String whole = path.startsWith("//") ? path.substring(1) : "/api/v1" + path;
        var request = HttpRequest.newBuilder(
                        URI.create("http://" + endpoint.host() + ":" + endpoint.plainPort() + whole))
                .timeout(Duration.ofMillis(2 * Endpoint.PATIENCE_MILLIS))
                .method(method, body == null ? BodyPublishers.noBody() : BodyPublishers.ofString(body));
        headers.forEach(request::header);
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        try {
            var response = HTTP.send(request.build(), BodyHandlers.ofByteArray());
            return new Answer(response.statusCode(), textOf(response), response.headers());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String textOf(HttpResponse<byte[]> response) throws IOException {
        if (!response.headers().allValues("Content-Type").contains("application/zip")) {
            return new String(response.body(), UTF_8);
        }
        var text = new StringBuilder();
        var zip = new ZipInputStream(new ByteArrayInputStream(response.body()));
        for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
            text.append(entry.getName()).append('\n').append(new String(zip.readAllBytes(), UTF_8));
        }
        return text.toString();
    }
}
