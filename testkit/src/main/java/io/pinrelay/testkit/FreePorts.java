package io.pinrelay.testkit;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/** Ports that a server can return to after a restart: they lie below those that outgoing connections take. */
public final class FreePorts {
    private static int next = ThreadLocalRandom.current().nextInt(12_000, 30_000);

    private FreePorts() {}

    /** The first of so many ports in a row. */
    public static synchronized int take(int count) {
        while (!IntStream.range(next, next + count).allMatch(FreePorts::isFree)) {
            next += count;
        }
        next += count;
        return next - count;
    }

    private static boolean isFree(int port) {
        try (var socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.isBound();
        } catch (IOException taken) {
            return false;
        }
    }
}
