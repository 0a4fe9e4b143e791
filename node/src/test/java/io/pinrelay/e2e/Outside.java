package io.pinrelay.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import org.subethamail.smtp.server.SMTPServer;
import org.subethamail.wiser.Wiser;
import org.subethamail.wiser.WiserMessage;

/** The world that jobs go out to, on loopback: a mail server, and a web server that answers with its {@code answer} parameter. */
final class Outside implements AutoCloseable {
    record Request(String method, String path, String query, String body) {}

    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private final HttpServer web;
    private final Wiser mail = Wiser.create(SMTPServer.port(0).bindAddress(InetAddress.getLoopbackAddress()));

    Outside() throws IOException {
        web = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        web.createContext("/", exchange -> {
            String query = Objects.toString(exchange.getRequestURI().getQuery(), "");
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            requests.add(new Request(
                    exchange.getRequestMethod(), exchange.getRequestURI().getPath(), query, body));
            byte[] answer = (query.startsWith("answer=") ? query.substring("answer=".length()) : "").getBytes(UTF_8);
            exchange.sendResponseHeaders(200, answer.length == 0 ? -1 : answer.length);
            exchange.getResponseBody().write(answer);
            exchange.close();
        });
        web.start();
        mail.start();
    }

    Map<String, String> settings() {
        return Map.of(
                "PINRELAY_WEBHOOK_ALLOW", "127.0.0.1/32",
                "PINRELAY_SMTP_URL", "smtp://127.0.0.1:" + mail.getServer().getPortAllocated(),
                "PINRELAY_MAIL_FROM", "relay@example.com");
    }

    String url(String path) {
        return "http://127.0.0.1:" + web.getAddress().getPort() + path;
    }

    List<Request> requests() {
        return requests;
    }

    List<WiserMessage> mail() {
        return List.copyOf(mail.getMessages());
    }

    @Override
    public void close() {
        web.stop(0);
        mail.stop();
    }
}
