package io.pinrelay.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.List;

/** Keeps one GET under way on each of its connections, from one thread. Every answer must be a 200 with the right body. */
final class HttpLoad {
    private HttpLoad() {}

    /** Opens a connection for each path, and gives the number of answers. */
    static long run(int port, List<String> paths, String body, Duration time) throws IOException {
        try (Selector selector = Selector.open()) {
            for (String path : paths) {
                SocketChannel channel =
                        SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
                byte[] request = ("GET " + path + " HTTP/1.1\r\nHost: localhost\r\n\r\n").getBytes(ISO_8859_1);
                ByteBuffer direct = ByteBuffer.allocateDirect(request.length).put(request);
                channel.write(direct.rewind());
                channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, direct);
            }
            try {
                return exchange(selector, "\r\n\r\n" + body, System.nanoTime() + time.toNanos());
            } finally {
                for (SelectionKey key : selector.keys()) {
                    key.channel().close();
                }
            }
        }
    }

    /** An answer this small comes in one piece over loopback. */
    private static long exchange(Selector selector, String ending, long end) throws IOException {
        ByteBuffer in = ByteBuffer.allocate(1_024);
        long answers = 0;
        while (System.nanoTime() < end) {
            selector.select(100);
            for (SelectionKey key : selector.selectedKeys()) {
                SocketChannel channel = (SocketChannel) key.channel();
                channel.read(in.clear());
                String answer = new String(in.array(), 0, in.position(), ISO_8859_1);
                if (!answer.startsWith("HTTP/1.1 200") || !answer.endsWith(ending)) {
                    throw new IOException("Unexpected answer: " + answer);
                }
                answers++;
                channel.write(((ByteBuffer) key.attachment()).rewind());
            }
            selector.selectedKeys().clear();
        }
        return answers;
    }
}
