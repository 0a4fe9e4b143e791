package io.pinrelay.node.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows of text in aligned columns. */
final class Table {
    private final List<List<String>> rows = new ArrayList<>();

    Table(String... headings) {
        rows.add(List.of(headings));
    }

    /** Whoever registers chooses some of these texts, and must not get to steer the operator's terminal. */
    void add(Object... cells) {
        rows.add(Stream.of(cells)
                .map(cell -> cell.toString().replaceAll("\\p{C}", "?"))
                .toList());
    }

    void print(PrintWriter out) {
        String format = IntStream.range(0, rows.get(0).size())
                .mapToObj(column -> "%-" + width(column) + "s")
                .collect(Collectors.joining("  "));
        rows.forEach(row -> out.println(format.formatted(row.toArray()).stripTrailing()));
    }

    private int width(int column) {
        return rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
    }
}
