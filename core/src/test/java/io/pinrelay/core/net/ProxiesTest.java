package io.pinrelay.core.net;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.util.NetUtil;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every request here comes from 127.0.0.1, in clear text. */
class ProxiesTest {
    private static final Proxies TRUSTED = Proxies.parse("127.0.0.1, 10.0.0.0/8");
    private static final Vertx VERTX = Vertx.vertx();

    @AfterAll
    static void stop() {
        VERTX.close().await();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            192.0.2.1                        | https       | 192.0.2.1 private
            192.0.2.1                        | HTTPS       | 192.0.2.1 private
            192.0.2.1                        | http        | 192.0.2.1 open
            192.0.2.1                        | ''          | 192.0.2.1 open
            192.0.2.1:4711                   | https       | 192.0.2.1 private
            2001:db8::1                      | https       | 2001:db8::1 private
            [2001:db8::1]:4711               | https       | 2001:db8::1 private
            ::ffff:192.0.2.1                 | https       | 192.0.2.1 private
            192.0.2.1, 10.0.0.2              | https       | 192.0.2.1 private
            192.0.2.1, 10.0.0.2              | https, http | 192.0.2.1 private
            192.0.2.1, 10.0.0.2              | http, https | 192.0.2.1 open
            192.0.2.9, 192.0.2.1             | https, http | 192.0.2.1 open
            10.0.0.3,192.0.2.1 ,10.0.0.2     | https       | 192.0.2.1 private
            10.0.0.3;X-Forwarded-For: 192.0.2.1 | https    | 192.0.2.1 private
            127.0.0.1, 10.0.0.2              | http        | 127.0.0.1 open
            192.0.2.9, unknown, 10.0.0.2     | https       | 10.0.0.2 private
            192.0.2.9,                       | https       | 127.0.0.1 private
            localhost                        | http        | 127.0.0.1 open
            """)
    void aTrustedProxyIsBelievedFromTheRight(String senders, String schemes, String origin) throws IOException {
        String head = "HTTP/1.1;Host: relay.example.com;X-Forwarded-For: " + senders + ";X-Forwarded-Proto: " + schemes;
        assertThat(originOf(head, TRUSTED)).isEqualTo(origin);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            HTTP/1.1;Host: localhost:8080                                               | private
            HTTP/1.1;Host: 127.0.0.1                                                    | private
            HTTP/1.1;Host: [::1]:8080                                                   | private
            HTTP/1.1;Host: localhost;X-Forwarded-For: 192.0.2.1;X-Forwarded-Proto: https | open
            HTTP/1.1;Host: localhost;X-Real-IP: 192.0.2.1                               | open
            HTTP/1.1;Host: localhost;Forwarded: for=192.0.2.1                           | open
            HTTP/1.1;Host: localhost;Via: 1.1 proxy                                     | open
            HTTP/1.1;Host: relay.example.com                                            | open
            HTTP/1.0;Host: 127.0.0.1:8080                                               | open
            """)
    void loopbackIsPrivateOnlyWithoutATraceOfAProxy(String head, String verdict) throws IOException {
        assertThat(originOf(head, Proxies.NONE)).isEqualTo("127.0.0.1 " + verdict);
    }

    /** The head's lines have semicolons between them. */
    private static String originOf(String head, Proxies proxies) throws IOException {
        HttpServer server = VERTX.createHttpServer()
                .requestHandler(request -> {
                    Origin origin = proxies.originOf(request);
                    String verdict = origin.isPrivate() ? " private" : " open";
                    request.response().end(NetUtil.toAddressString(origin.client()) + verdict);
                })
                .listen(0, "127.0.0.1")
                .await();
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), server.actualPort())) {
            socket.setSoTimeout(15_000);
            String request = "GET / " + head + ";Connection: close;;";
            socket.getOutputStream().write(request.replace(";", "\r\n").getBytes(US_ASCII));
            return new String(socket.getInputStream().readAllBytes(), US_ASCII).split("\r\n\r\n", 2)[1];
        }
    }
}
