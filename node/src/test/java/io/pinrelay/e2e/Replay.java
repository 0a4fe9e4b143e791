package io.pinrelay.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Client;
import io.pinrelay.e2e.client.Credentials;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.e2e.client.Graph;
import io.pinrelay.e2e.client.Json;
import io.pinrelay.e2e.client.Script;
import io.pinrelay.e2e.client.Zlib;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * Plays one conversation of {@code transcripts.json}. A step sends ({@code from}) or expects ({@code to}) a frame or a
 * close on a named connection, makes a request ({@code http}), or lets time pass ({@code waitMs}). A frame that is not
 * listed must not arrive.
 */
final class Replay implements AutoCloseable {
    private static final Set<Integer> LOGINS = Set.of(2, 29, 32);
    private static final int POLL_ID = 7778;

    private final TestNode node;
    private final Variables variables = new Variables();
    private final Map<String, Client> clients = new LinkedHashMap<>();
    private final Map<Client, Integer> loginIds = new HashMap<>();
    private final Set<Client> loggedIn = new LinkedHashSet<>();

    Replay(TestNode node) {
        this.node = node;
    }

    void play(JsonNode conversation) {
        Credentials credentials = conversation.has("setup") ? setUp(conversation.get("setup")) : Credentials.fresh();
        variables.set("email", credentials.email());
        variables.set("hash", credentials.hash());
        for (JsonNode step : conversation.get("steps")) {
            try {
                perform(step);
            } catch (AssertionError e) {
                throw new AssertionError("At " + step + ": " + e.getMessage(), e);
            }
        }
        expectNothingMore();
    }

    @Override
    public void close() {
        clients.values().forEach(Client::close);
    }

    private Credentials setUp(JsonNode setup) {
        try (Account account = node.newAccount()) {
            JsonNode dashboard = setup.get("dashboard");
            int id = dashboard.get("id").asInt();
            account.withInactive(dashboard);
            if (setup.path("active").asBoolean()) {
                account.app().activate(id);
            }
            for (JsonNode device : dashboard.path("devices")) {
                variables.set(
                        "token" + device.get("id"),
                        account.token(id, device.get("id").asInt()));
            }
            account.app().hangUp();
            setup.at("/dashboard/devices")
                    .forEach(device ->
                            awaitNoApp(account.token(id, device.get("id").asInt())));
            return account.credentials();
        }
    }

    /** An app leaves its account a moment after its socket has closed, and a device that came between would hear of it. */
    private void awaitNoApp(String token) {
        Script script = new Script(node.endpoint(), "");
        await().until(() ->
                script.send("GET", "/" + token + "/isAppConnected", null).text().equals("false"));
    }

    private void perform(JsonNode step) {
        if (step.has("waitMs")) {
            node.advance(Duration.ofMillis(step.get("waitMs").asLong()));
        } else if (step.has("close")) {
            assertThat(client(step.get("from")).hangUp()).isEmpty();
        } else if (step.has("closed")) {
            client(step.get("to")).expectClosed();
        } else if (step.has("from")) {
            send(client(step.get("from")), step);
        } else if (step.has("to")) {
            expect(client(step.get("to")), step);
        } else if (step.has("http")) {
            request(step);
        } else {
            throw new IllegalArgumentException("Unknown step: " + step);
        }
    }

    private void request(JsonNode step) {
        Script.Answer answer = new Script(node.endpoint(), "")
                .send(
                        step.get("http").asText(),
                        variables.fill(step.get("path").asText()),
                        step.path("requestBody").textValue());
        assertThat(answer.status()).isEqualTo(step.get("httpStatus").asInt());
        variables.match(step.get("responseBody").asText(), answer.text());
    }

    private Client client(JsonNode name) {
        return clients.computeIfAbsent(name.asText(), this::connect);
    }

    private Client connect(String name) {
        if (name.startsWith("app")) {
            return node.endpoint().app();
        }
        return name.startsWith("tls")
                ? node.endpoint().tlsDevice()
                : node.endpoint().device();
    }

    private void send(Client client, JsonNode step) {
        int command = step.get("cmd").asInt();
        int id = step.get("id").asInt();
        if (LOGINS.contains(command)) {
            loginIds.put(client, id);
        }
        client.send(
                command == 0
                        ? Frame.response(id, step.get("status").asInt())
                        : Frame.of(command, id, variables.fill(step.get("body").asText())));
    }

    private void expect(Client client, JsonNode step) {
        int command = step.get("cmd").asInt();
        int id = step.get("id").asInt();
        if (id == POLL_ID && !step.get("to").asText().startsWith("app")) {
            node.advanceSeconds(1);
        }
        Frame frame = client.receive();
        if (command == 0) {
            assertThat(frame).isEqualTo(Frame.response(id, step.get("status").asInt()));
            if (frame.status() == 200 && loginIds.remove(client, id)) {
                loggedIn.add(client);
            }
        } else {
            assertThat(frame).isEqualTo(Frame.of(command, id, frame.bytes()));
            matchBody(step, frame);
        }
    }

    private void matchBody(JsonNode step, Frame frame) {
        if (step.has("json")) {
            variables.match(step.get("json"), Json.parse(frame.text()));
        } else if (step.has("zlibJson")) {
            variables.match(step.get("zlibJson"), Json.parse(new String(Zlib.inflate(frame.bytes()), UTF_8)));
        } else if (step.has("zlibGraph")) {
            variables.match(step.get("zlibGraph"), asJson(Graph.parse(frame.bytes())));
        } else {
            variables.match(step.get("body").asText(), new String(frame.bytes(), UTF_8));
        }
    }

    private static JsonNode asJson(Graph graph) {
        ObjectNode json = Json.object("dashId: " + graph.dashId());
        ArrayNode streams = json.putArray("streams");
        for (var points : graph.streams()) {
            ArrayNode stream = streams.addArray();
            points.forEach(point -> stream.addArray().add(point.value()).add(point.time()));
        }
        return json;
    }

    private void expectNothingMore() {
        // The first round makes the node handle all that was sent; the second collects what that caused elsewhere.
        for (int round = 0; round < 2; round++) {
            loggedIn.stream().filter(Client::isOpen).forEach(Client::expectNothing);
        }
        // The others may not ping.
        clients.values().stream()
                .filter(client -> client.isOpen() && !loggedIn.contains(client))
                .forEach(client -> assertThat(client.hangUp()).isEmpty());
    }
}
