package io.pinrelay.e2e.client;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The answer to a history request: the points of each of a chart's streams, oldest first. */
public record Graph(int dashId, List<List<Point>> streams) {
    public record Point(double value, long time) {}

    public static Graph parse(byte[] compressed) {
        var bytes = ByteBuffer.wrap(Zlib.inflate(compressed));
        int dashId = bytes.getInt();
        var streams = new ArrayList<List<Point>>();
        while (bytes.hasRemaining()) {
            var points = new ArrayList<Point>();
            for (int left = bytes.getInt(); left > 0; left--) {
                points.add(new Point(bytes.getDouble(), bytes.getLong()));
            }
            streams.add(points);
        }
        return new Graph(dashId, streams);
    }

    public List<Double> values(int stream) {
        return streams.get(stream).stream().map(Point::value).toList();
    }
}
