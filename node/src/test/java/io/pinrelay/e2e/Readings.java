package io.pinrelay.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Device;
import io.pinrelay.e2e.client.Graph;
import io.pinrelay.e2e.client.Graph.Point;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/** Puts readings in, and waits for them to show in a chart. */
final class Readings {
    private Readings() {}

    /** A device connects, writes and leaves, so that no heartbeat runs out while the test moves the clock. */
    static void report(Account account, int id, String... writes) {
        Device device = account.device(id);
        device.write(writes);
        device.hangUp();
        account.app().drain();
    }

    /** Waits for these values in the chart's streams, written as in {@code [[1.0, 2.0], []]}. */
    static void expectValues(App app, String request, String values) {
        await().pollInSameThread().untilAsserted(() -> {
            Graph graph = app.graph(request);
            assertThat(IntStream.range(0, graph.streams().size())
                            .mapToObj(graph::values)
                            .toList())
                    .as(request)
                    .hasToString(values);
        });
    }

    static void expectPoints(App app, String request, Point... points) {
        await().pollInSameThread()
                .untilAsserted(() ->
                        assertThat(app.graph(request)).as(request).isEqualTo(new Graph(1, List.of(List.of(points)))));
    }

    static Point point(double value, Instant time) {
        return new Point(value, time.toEpochMilli());
    }
}
