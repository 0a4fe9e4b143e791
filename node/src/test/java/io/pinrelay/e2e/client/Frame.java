package io.pinrelay.e2e.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Objects;

/** One message on the wire. In text, {@code ·} stands for the zero byte between fields. */
public final class Frame {
    private static final int LONGEST_SHOWN = 300;

    private final int command;
    private final int id;
    private final int status;
    private final byte[] body;

    private Frame(int command, int id, int status, byte[] body) {
        this.command = command;
        this.id = id;
        this.status = status;
        this.body = body;
    }

    public static Frame of(int command, int id, String body) {
        return of(command, id, body.replace('·', '\0').getBytes(UTF_8));
    }

    public static Frame of(int command, int id, byte[] body) {
        return new Frame(command, id, 0, body);
    }

    public static Frame response(int id, int status) {
        return new Frame(0, id, status, new byte[0]);
    }

    public int command() {
        return command;
    }

    public int id() {
        return id;
    }

    public int status() {
        return status;
    }

    public byte[] bytes() {
        return body;
    }

    public String text() {
        return new String(body, UTF_8).replace('\0', '·');
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Frame that
                && command == that.command
                && id == that.id
                && status == that.status
                && Arrays.equals(body, that.body);
    }

    @Override
    public int hashCode() {
        return Objects.hash(command, id, status, Arrays.hashCode(body));
    }

    @Override
    public String toString() {
        if (command == 0) {
            return "(status " + status + ", id " + id + ")";
        }
        String text = text();
        String shown =
                text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "… " + body.length + " bytes" : text;
        return "(command " + command + ", id " + id + ", " + shown + ")";
    }
}
