package io.pinrelay.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pinrelay.e2e.client.Api;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is the same for every route: errors, limits, and the pages. */
class ApiFrameTest extends WithAdmin {
    private static final String JSON = "application/json";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                         | the body is missing
            {"email": "a@example.com", password: 1}    | line 1, column 28
            {"email": "a", "email": "b"}               | twice
            {"email": "a@example.com"}                 | password
            {"email": 7, "password": "x"}              | email in the body is not valid
            {"email": "a", "password": "x", "ap": "y"} | ap
            {"email": 1e999}                           | too large
            {"email": 1e-999999999}                    | too small
            {"email": "\\u0000", "password": "x"}      | character
            """)
    void aBadBodyIsToldWhatIsWrong(String body, String cause) {
        assertThat(stranger.send("POST", "/login", JSON, body).refused(400)).contains(cause);
    }

    @Test
    void aBodyAsWindowsSavesItIsTaken() {
        String body = "\uFEFF{\r\n  \"email\": \"%s\",\r\n  \"password\": \"%s\"\r\n}\r\n";
        stranger.send(
                        "POST",
                        "/login",
                        "Application/JSON; charset=UTF-8",
                        body.formatted(Api.ADMIN, TestNode.ADMIN_PASSWORD))
                .ok();
    }

    @Test
    void wrongRoutesMethodsAndTypesHaveTheirStatuses() {
        stranger.get("/nothing").refused(404);
        stranger.get("//api/v2/me").refused(404);
        stranger.get("/login").refused(405);
        assertThat(stranger.send("POST", "/login", "application/x-www-form-urlencoded", "email=a")
                        .refused(415))
                .contains(JSON);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/api/v1/users/%zz", "/api/v1/%", "/api/v1/users/a?app=%f", "/api/v1/users?search=%zz"})
    void badPercentEncodingIsRefused(String target) throws IOException {
        assertThat(exchange("GET " + target, "Authorization: Bearer " + admin.token(), ""))
                .startsWith("HTTP/1.1 400")
                .contains("\"cause\"");
    }

    @Test
    void aLargeBodyIsRefusedWhetherOrNotItIsAnnounced() throws IOException {
        Api user = Api.login(endpoint, emptyAccount());
        String name = "{\"name\": \"key\"}";

        user.send("POST", "/me/keys", JSON, name + " ".repeat(512 * 1024 - name.length()))
                .ok();
        assertThat(user.send("POST", "/me/keys", JSON, name + " ".repeat(512 * 1024))
                        .refused(413))
                .contains("512 KiB");
        String chunks = ("1000\r\n" + " ".repeat(0x1000) + "\r\n").repeat(2) + "0\r\n\r\n";
        assertThat(exchange("POST /api/v1/login", "Transfer-Encoding: chunked", chunks))
                .startsWith("HTTP/1.1 413");
        user.get("/me").ok();
    }

    @Test
    void aPageLoadsOnlyFromHereAndOnlyInPrivate() {
        String path = "/docs";
        Api.Answer page = stranger.get(path);
        assertThat(page.header("Content-Security-Policy")).startsWith("default-src 'self'");
        assertThat(Pattern.compile("(?:src|href)=\"(?!data:)([^\"]+)")
                        .matcher(page.text())
                        .results())
                .isNotEmpty()
                .allSatisfy(link ->
                        assertThat(stranger.get("/" + link.group(1)).status()).isEqualTo(200));

        Api.Answer detour = stranger.send("GET", path, Map.of("X-Forwarded-For", "192.0.2.7"), null);
        assertThat(detour.status()).isEqualTo(302);
        assertThat(detour.header("Location"))
                .isEqualTo("https://127.0.0.1:" + other.endpoint().tlsPort() + "/api/v1" + path);
    }

    @Test
    void aLineBreakDoesNotSlipPastAPattern() {
        assertThat(admin.get("/users?after=61%0A").refused(400)).contains("control character");
    }

    @Test
    void aBodyThatIsHeldBackDoesNotOutliveTheLogin() throws IOException {
        Api user = Api.login(endpoint, emptyAccount());
        try (Socket socket = endpoint.plainSocket()) {
            var answer = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            String head = """
                    POST /api/v1/dashboards HTTP/1.1\r
                    Host: localhost\r
                    Authorization: Bearer %s\r
                    Content-Length: 2\r
                    Expect: 100-continue\r
                    \r
                    """;
            socket.getOutputStream().write(head.formatted(user.token()).getBytes(UTF_8));
            assertThat(answer.readLine()).startsWith("HTTP/1.1 100");
            assertThat(answer.readLine()).isEmpty();

            user.post("/logout").ok();
            // A body that follows within a tenth of a second, by the real clock, has its token checked only once.
            await().pollDelay(Duration.ofMillis(200))
                    .until(() -> user.get("/me").status() == 401);
            socket.getOutputStream().write("{}".getBytes(UTF_8));

            assertThat(answer.readLine()).startsWith("HTTP/1.1 401");
        }
    }

    private String exchange(String line, String header, String body) throws IOException {
        try (Socket socket = endpoint.plainSocket()) {
            String request =
                    "%s HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n%s\r\n\r\n%s".formatted(line, header, body);
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
