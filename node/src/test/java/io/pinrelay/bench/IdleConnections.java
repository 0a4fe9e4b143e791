package io.pinrelay.bench;

import java.util.List;

/**
 * What the JVM holds for a device that only pings: the live heap after a full collection, and direct memory. The first
 * thousand devices load every account, so what the next nine thousand add is their own.
 */
final class IdleConnections {
    private static final int FEW = 1_000;
    private static final int MANY = 10_000;
    private static final int TARGET_BYTES = 4_000;

    private IdleConnections() {}

    static void run(Lab lab) throws Exception {
        for (Shape shape : List.of(Shape.of(FEW, MANY / FEW), Shape.of(20, MANY / 20))) {
            BenchNode node = new BenchNode(lab, "Pinrelay", Lab.SERVER_CORE)
                    .withJavaOptions("-XX:NativeMemoryTracking=summary")
                    .start();
            try (Load load = new Load(lab, node, shape.withApps(0))) {
                load.connect(FEW);
                long heapBefore = node.liveHeapBytes();
                long directBefore = node.directBytes();
                load.connect(MANY);
                long heap = (node.liveHeapBytes() - heapBefore) / (MANY - FEW);
                long direct = (node.directBytes() - directBefore) / (MANY - FEW);
                // It proves that all were still there.
                load.disconnect();
                lab.report.check(
                        "Each connection of " + shape,
                        "%,d B: %,d of heap, %,d direct".formatted(heap + direct, heap, direct),
                        "at most 4 kB",
                        heap + direct <= TARGET_BYTES);
            }
            node.stop();
        }
    }
}
