package io.pinrelay.e2e;

import static io.pinrelay.e2e.client.Dashboards.dashboard;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.AppWebSocket;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.DeviceWebSocket;
import io.pinrelay.e2e.client.Endpoint;
import io.pinrelay.e2e.client.Frame;
import io.pinrelay.e2e.client.WebSocket;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The event loops' CPU time for a reading from a plain device to a TLS app, with both on sockets and both on WebSockets. */
public final class WebSocketBenchmark {
    private static final int ACCOUNTS = 50;
    private static final int WARM_UP_ROUNDS = 4;
    private static final int ROUNDS = 7;
    private static final long ROUND_NANOS = 500_000_000;

    /** The bytes of one reading are made once, so that the client costs the same on both transports. */
    private record Pair(Socket device, Socket app, WebSocket masker) {}

    private WebSocketBenchmark() {}

    public static void main(String[] args) throws IOException {
        try (var node = new TestNode(TestNode.generousWith(Map.of("PINRELAY_MESSAGE_RATE", "100000000")))) {
            List<Pair> plain = new ArrayList<>();
            List<Pair> web = new ArrayList<>();
            for (int i = 0; i < ACCOUNTS; i++) {
                plain.add(connect(node.endpoint(), false));
                web.add(connect(node.endpoint(), true));
            }
            compare(plain, web, 1, "21.5");
            compare(plain, web, 16, "21.5");
            compare(plain, web, 16, "x".repeat(1000));
        }
    }

    private static Pair connect(Endpoint endpoint, boolean web) {
        try (Account account = Account.register(endpoint).with(dashboard())) {
            Socket device = endpoint.plainSocket();
            Socket app = endpoint.tlsSocket();
            WebSocket masker = web ? new DeviceWebSocket(device) : null;
            new Device(web ? masker : device).login(account.token(0));
            new App(web ? new AppWebSocket(app) : app).login(account.credentials());
            return new Pair(device, app, masker);
        }
    }

    private static void compare(List<Pair> plain, List<Pair> web, int window, String value) throws IOException {
        double[][] micros = new double[2][WARM_UP_ROUNDS + ROUNDS];
        for (int round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
            micros[0][round] = microsPerReading(plain, window, value);
            micros[1][round] = microsPerReading(web, window, value);
        }
        double sockets = median(micros[0]);
        double webSockets = median(micros[1]);
        System.out.printf(
                "%2d at a time, %4d bytes: sockets %5.2f us, WebSockets %5.2f us, ratio %.2f%n",
                window, value.length(), sockets, webSockets, webSockets / sockets);
    }

    private static double microsPerReading(List<Pair> pairs, int window, String value) throws IOException {
        Pair first = pairs.get(0);
        byte[] reading = new Device(first.device()).encode(Frame.of(20, 2, "vw·1·" + value));
        byte[] body = Frame.of(20, 2, "1-0·vw·1·" + value).bytes();
        int arriving = 7 + body.length;
        if (first.masker() != null) {
            reading = first.masker().frame(WebSocket.FINAL | WebSocket.BINARY, reading.length, reading);
            arriving = (3 + body.length < 126 ? 2 : 4) + 3 + body.length;
        }
        var burst = new ByteArrayOutputStream();
        for (int i = 0; i < window; i++) {
            burst.writeBytes(reading);
        }
        byte[] arrived = new byte[window * arriving];

        long readings = 0;
        long cpu = loopNanos();
        for (long start = System.nanoTime(); System.nanoTime() - start < ROUND_NANOS; ) {
            for (Pair pair : pairs) {
                burst.writeTo(pair.device().getOutputStream());
            }
            for (Pair pair : pairs) {
                pair.app().getInputStream().readNBytes(arrived, 0, arrived.length);
                for (int end = arriving; end <= arrived.length; end += arriving, readings++) {
                    if (!Arrays.equals(arrived, end - body.length, end, body, 0, body.length)) {
                        throw new AssertionError("A wrong reading");
                    }
                }
            }
        }
        return (loopNanos() - cpu) / 1000.0 / readings;
    }

    private static long loopNanos() {
        var threads = ManagementFactory.getThreadMXBean();
        return Arrays.stream(threads.dumpAllThreads(false, false, 0))
                .filter(thread -> thread.getThreadName().contains("eventloop"))
                .mapToLong(thread -> threads.getThreadCpuTime(thread.getThreadId()))
                .sum();
    }

    private static double median(double[] rounds) {
        return Arrays.stream(rounds).skip(WARM_UP_ROUNDS).sorted().toArray()[ROUNDS / 2];
    }
}
