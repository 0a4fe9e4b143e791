package io.pinrelay.e2e.client;

import java.net.Socket;
import java.util.List;

/** A client with the five-byte header of firmware. */
public final class Device extends Client {
    public Device(Socket socket) {
        super(socket, false);
    }

    public Device login(String token) {
        send(29, 1, token);
        expectStatus(1, 200);
        return this;
    }

    /** Sends writes such as {@code vw·1·5}, and waits until the node has taken them without a word. */
    public void write(String... bodies) {
        for (String body : bodies) {
            send(20, 2, body);
        }
        expectNothing();
    }

    /** The writes with which the node answers a sync: of everything for an empty body, else as in {@code vr·1·2}. */
    public List<String> sync(String body) {
        send(16, 3, body);
        return bodies(drain(), 20, 3);
    }
}
