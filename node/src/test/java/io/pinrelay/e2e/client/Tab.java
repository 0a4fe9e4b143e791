package io.pinrelay.e2e.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** What a browser's tab does beyond {@link Api}: edits with a precondition, and downloads. */
public record Tab(Api api) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** The body's fields are written as for {@link Json#object}. */
    public Api.Answer edit(String version, String method, String path, String fields) {
        return api.send(
                method,
                path,
                Map.of("If-Match", version, "Content-Type", "application/json"),
                fields == null ? null : Json.object(fields).toString());
    }

    public <T> HttpResponse<T> download(String path, BodyHandler<T> into) {
        Endpoint node = api.endpoint();
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create("http://" + node.host() + ":" + node.plainPort() + "/api/v1" + path))
                .timeout(Duration.ofMillis(2 * Endpoint.PATIENCE_MILLIS))
                .header("Authorization", "Bearer " + api.token())
                .build();
        return HTTP.sendAsync(request, into).join();
    }

    /** The files of a zip, by name. */
    public Map<String, String> unzip(String path) throws IOException {
        Map<String, String> files = new LinkedHashMap<>();
        byte[] bytes = download(path, BodyHandlers.ofByteArray()).body();
        try (var zip = new ZipInputStream(new ByteArrayInputStream(bytes))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                files.put(entry.getName(), new String(zip.readAllBytes(), UTF_8));
            }
        }
        return files;
    }
}
