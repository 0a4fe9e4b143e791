package io.pinrelay.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Api;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AppFilesTest extends OnSharedCluster {
    @Test
    void thePageHasAStrictPolicyAndIsCheckedAtEachVisit() {
        Api.Answer page = get("/", Map.of());

        assertThat(page.header("Content-Type")).isEqualTo("text/html; charset=utf-8");
        assertThat(page.header("Content-Security-Policy"))
                .contains("default-src 'none'", "frame-ancestors 'none'", "'sha256-")
                .doesNotContain("unsafe", "*", "http");
        assertThat(page.header("X-Content-Type-Options")).isEqualTo("nosniff");
        assertThat(page.header("Cache-Control")).isEqualTo("no-cache");
        assertThat(get("/", Map.of("If-None-Match", page.header("ETag"))).status())
                .isEqualTo(304);
        assertThat(get("/", Map.of("If-None-Match", "\"older\"")).status()).isEqualTo(200);
    }

    @Test
    void aFileIsCompressedForWhoeverTakesThatAndKeptForGood() throws IOException {
        String path = folder() + "ui/form.js";
        Api.Answer plain = get(path, Map.of("Accept-Encoding", "gzip;q=0"));
        assertThat(plain.header("Content-Type")).startsWith("text/javascript");
        assertThat(plain.header("Cache-Control")).contains("immutable");

        String[] answer = exchange(endpoint.plainSocket(), "GET " + path, "Accept-Encoding: br, gzip;q=0.5")
                .split("\r\n\r\n", 2);
        assertThat(answer[0]).containsIgnoringCase("content-encoding: gzip");
        assertThat(new GZIPInputStream(new ByteArrayInputStream(answer[1].getBytes(ISO_8859_1))))
                .hasContent(plain.text());
        assertThat(exchange(endpoint.plainSocket(), "HEAD " + path, "Accept: */*"))
                .startsWith("HTTP/1.1 200")
                .endsWith("\r\n\r\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GET /app/",
                "GET /app/000000000000/main.js",
                "GET /main.js",
                "GET ~",
                "GET ~ui/",
                "GET ~index.html",
                "GET ~../WebApp.class",
                "GET ~%2e%2e/WebApp.class",
                "GET ~..%5cWebApp.class",
                "GET ~ui/../main.js",
                "GET ~main.js%00",
                "GET ~lib/lit-html/directives/unsafe-html.js",
                "GET ~lib/lit-html/package.json",
                "GET /app/install/../../../../../../etc/passwd",
                "GET /io/pinrelay/web/app/main.js",
                "GET /webjars/lit/3.3.2/index.js",
                "PUT ~main.js"
            })
    void nothingElseIsServed(String line) throws IOException {
        assertThat(exchange(endpoint.plainSocket(), line.replace("~", folder()), "Accept: */*"))
                .startsWith("HTTP/1.1 404");
    }

    @Test
    void thePageIsShownOnlyOnAPrivateConnection() throws IOException {
        Api.Answer detour = get("/", Map.of("X-Forwarded-For", "192.0.2.7"));

        assertThat(detour.status()).isEqualTo(302);
        assertThat(detour.header("Location")).isEqualTo("https://127.0.0.1:" + endpoint.tlsPort() + "/");
        assertThat(exchange(endpoint.tlsSocket(), "GET /", "Accept: */*")).startsWith("HTTP/1.1 200");
    }

    /** Where this release's files are. */
    private String folder() {
        return Pattern.compile("/app/\\p{XDigit}+/")
                .matcher(get("/", Map.of()).text())
                .results()
                .findFirst()
                .orElseThrow()
                .group();
    }

    private Api.Answer get(String path, Map<String, String> headers) {
        return Api.anonymous(endpoint).send("GET", "/" + path, headers, null);
    }

    /** A client library would tidy the path. */
    private static String exchange(Socket socket, String line, String header) throws IOException {
        try (socket) {
            String request = line + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n" + header + "\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(ISO_8859_1));
            return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
        }
    }
}
