package io.pinrelay.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/**
 * Ports that stay free until their server starts, and while it restarts. They lie below those that outgoing connections
 * take, in blocks that a JVM keeps from other test JVMs by listening on the block's first port.
 */
public final class FreePorts {
    private static final int LOWEST = 12_000;
    private static final int BLOCK = 100;
    private static final int BLOCKS = 180;

    /** A socket that nothing refers to would be closed. */
    private static final List<ServerSocket> claims = new ArrayList<>();

    private static int next;
    private static int end;

    private FreePorts() {}

    /** The first of so many ports in a row. */
    public static synchronized int take(int count) {
        while (true) {
            if (next + count > end) {
                claimBlock();
            } else {
                int first = next;
                next += count;
                if (IntStream.range(first, next).allMatch(FreePorts::isFree)) {
                    return first;
                }
            }
        }
    }

    private static void claimBlock() {
        int offset = ThreadLocalRandom.current().nextInt(BLOCKS);
        for (int tried = 1; ; tried++) {
            int first = LOWEST + (offset + tried) % BLOCKS * BLOCK;
            try {
                claims.add(listenOn(first));
                next = first + 1;
                end = first + BLOCK;
                return;
            } catch (IOException taken) {
                if (tried == BLOCKS) {
                    throw new UncheckedIOException("no block of ports is free", taken);
                }
            }
        }
    }

    private static boolean isFree(int port) {
        try (var socket = listenOn(port)) {
            return socket.isBound();
        } catch (IOException _) {
            return false;
        }
    }

    private static ServerSocket listenOn(int port) throws IOException {
        return new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
    }
}
