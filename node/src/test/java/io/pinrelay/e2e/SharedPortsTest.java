package io.pinrelay.e2e;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Device;
import java.io.IOException;
import java.net.Socket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A connection's first bytes decide what it is, on every port. */
class SharedPortsTest extends OnSharedNode {
    @ParameterizedTest
    @CsvSource({"false, /healthz", "true, /healthz", "false, /readyz", "true, /readyz"})
    void httpIsServedBesideADevice(boolean tls, String path) throws IOException {
        Account account = account();
        Device device = closing(new Device(socket(tls))).login(account.token(0));
        Socket http = socket(tls);
        http.getOutputStream().write(request("GET", path));
        assertThat(response(http)).startsWith("HTTP/1.1 200 ");
        device.expectNothing();
    }

    @Test
    void aRequestMayArriveAByteAtATime() throws IOException {
        Socket http = socket(false);
        for (byte b : request("GET", "/healthz")) {
            http.getOutputStream().write(b);
        }
        assertThat(response(http)).startsWith("HTTP/1.1 200 ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
    void everyMethodIsHttp(String method) throws IOException {
        Socket http = socket(false);
        http.getOutputStream().write(request(method, "/nothing-here"));
        assertThat(response(http)).startsWith("HTTP/1.1 ");
    }

    private Socket socket(boolean tls) {
        return closing(tls ? endpoint.tlsSocket() : endpoint.plainSocket());
    }

    private static byte[] request(String method, String path) {
        return (method + " " + path + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n").getBytes(US_ASCII);
    }

    private static String response(Socket socket) throws IOException {
        return new String(socket.getInputStream().readAllBytes(), US_ASCII);
    }
}
