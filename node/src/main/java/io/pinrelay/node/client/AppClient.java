package io.pinrelay.node.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.pinrelay.core.StartFailure;
import io.pinrelay.node.Failures;
import io.pinrelay.node.client.Link.Frame;
import io.pinrelay.protocol.Command;
import io.pinrelay.protocol.Framing;
import io.pinrelay.protocol.PasswordDigest;
import io.pinrelay.protocol.Status;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Talks to a node as an app does, one blocking request at a time. */
public final class AppClient implements AutoCloseable {
    private static final Frame CLOSED = new Frame(-1, -1, -1, new byte[0]);
    private static final int PATIENCE_SECONDS = 30;

    /** Keeps a long run of requests under the default message rate. */
    private static final int PAUSE_MILLIS = 12;

    private final BlockingQueue<Frame> replies = new LinkedBlockingQueue<>();
    private final Server server;
    private final Link link;

    public AppClient(Server server) {
        this.server = server;
        try {
            link = server.connect()
                    .map(socket -> new Link(socket, Framing.APP, this::receive, () -> replies.add(CLOSED)))
                    .await();
        } catch (Exception e) {
            throw Failures.of("cannot reach a running node at " + server, e);
        }
    }

    public void logIn(String email, String password) {
        Frame reply = exchange(Command.LOGIN, email, PasswordDigest.of(email, password));
        if (reply.is(Status.NOT_ALLOWED)) {
            // As through a port that Docker has published, even on 127.0.0.1.
            throw new StartFailure("cannot log in without TLS from this address: add --tls or --fingerprint");
        }
        if (!reply.is(Status.OK)) {
            throw refused("log in as " + email, reply);
        }
    }

    /** Returns the reply's body. */
    byte[] request(String purpose, int command, String... fields) {
        Frame reply = exchange(command, fields);
        // A dashboard is activated even if none of its devices is online.
        if (reply.is(Status.OK) || (command == Command.ACTIVATE && reply.is(Status.DEVICE_OFFLINE))) {
            return reply.body();
        }
        throw refused(purpose, reply);
    }

    @Override
    public void close() {
        try {
            link.close();
        } finally {
            Reference.reachabilityFence(server);
        }
    }

    /** Leaves out the live traffic, which comes with the ids that its senders chose. */
    private void receive(Frame frame) {
        switch (frame.command()) {
            case Command.RESPONSE, Command.LOAD, Command.CREATE_DEVICE, Command.LIST_DEVICES -> replies.add(frame);
            default -> {}
        }
    }

    private Frame exchange(int command, String... fields) {
        try {
            MILLISECONDS.sleep(PAUSE_MILLIS);
            int id = link.send(command, fields);
            while (true) {
                Frame reply = replies.poll(PATIENCE_SECONDS, SECONDS);
                if (reply == null || reply.equals(CLOSED)) {
                    throw new StartFailure(reply == null ? "the node does not answer" : "the node hung up");
                }
                if (reply.id() == id) {
                    return reply;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StartFailure("interrupted", e);
        }
    }

    private static StartFailure refused(String purpose, Frame reply) {
        String reason = Arrays.stream(Status.values())
                .filter(reply::is)
                .map(status -> status.name().toLowerCase(Locale.ROOT).replace('_', ' '))
                .findFirst()
                .orElse("refused");
        return new StartFailure("cannot " + purpose + ": " + reason + " (status " + reply.status() + ")");
    }
}
