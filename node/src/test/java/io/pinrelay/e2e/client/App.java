package io.pinrelay.e2e.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.Socket;
import java.util.List;

/** A client with the seven-byte header of the phone apps. */
public final class App extends Client {
    public App(Socket socket) {
        super(socket, true);
    }

    public App login(Credentials credentials) {
        send(2, 1, credentials.login());
        expectStatus(1, 200);
        return this;
    }

    public JsonNode json(int command, String body) {
        return Json.parse(new String(ask(command, body).bytes(), UTF_8));
    }

    /** The whole profile for an empty body, else the dashboard with that id. */
    public JsonNode load(String body) {
        return Json.parse(new String(Zlib.inflate(ask(24, body).bytes()), UTF_8));
    }

    /** The values of a dashboard ({@code 1}) or of one of its devices ({@code 1-0}). */
    public List<String> sync(String target) {
        ok(25, target);
        return bodies(drain(), 25, 1111);
    }

    /** Activates a dashboard, whether or not its devices are online, and skips the sync that follows. */
    public void activate(int dashboard) {
        send(7, 2, Integer.toString(dashboard));
        assertThat(drain()).containsAnyOf(Frame.response(2, 200), Frame.response(2, 7));
    }

    public Graph graph(String body) {
        return Graph.parse(ask(60, body).bytes());
    }
}
