package io.pinrelay.session.app;

import io.pinrelay.session.live.Point;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Makes one line of a chart from the lines of a tag's devices. */
final class Merge {
    private Merge() {}

    /** The newest points of all the lines but for {@code skip}, those of one instant combined by the function. */
    static List<Point> of(List<List<Point>> lines, String function, int count, int skip) {
        if (lines.size() == 1) {
            List<Point> line = lines.getFirst();
            int end = Math.max(0, line.size() - skip);
            return line.subList(Math.max(0, end - count), end);
        }
        TreeMap<Long, List<Point>> byTime = lines.stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(Point::time, TreeMap::new, Collectors.toList()));
        return byTime.entrySet().stream()
                .limit(Math.max(0, byTime.size() - skip))
                .skip(Math.max(0, byTime.size() - skip - count))
                .map(instant -> new Point(
                        instant.getKey(),
                        combine(
                                function,
                                instant.getValue().stream()
                                        .mapToDouble(Point::value)
                                        .sorted()
                                        .toArray())))
                .toList();
    }

    private static double combine(String function, double[] sorted) {
        return switch (function) {
            case "MIN" -> sorted[0];
            case "MAX" -> sorted[sorted.length - 1];
            case "SUM" -> Arrays.stream(sorted).sum();
            case "MED" -> (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
            default -> Arrays.stream(sorted).sum() / sorted.length;
        };
    }
}
