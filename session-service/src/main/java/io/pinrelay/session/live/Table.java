package io.pinrelay.session.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.ByteString;
import io.pinrelay.protocol.Body;
import io.pinrelay.protocol.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

/** The rows of a table widget, as the values written to its pin leave them. */
final class Table implements Backlog {
    private static final int MAX_ROWS = 100;

    private record Row(String name, String value, boolean selected) {}

    private final SequencedMap<Integer, Row> rows = new LinkedHashMap<>();
    private int picked;

    /** Starts with the rows that the widget was made with. */
    Table(JsonNode widget) {
        picked = widget.path("currentRowIndex").asInt();
        for (JsonNode row : widget.path("rows")) {
            put(
                    row.path("id").asInt(),
                    new Row(
                            row.path("name").asText(),
                            row.path("value").asText(),
                            row.path("isSelected").asBoolean()));
        }
    }

    @Override
    public void add(ByteString value) {
        try {
            apply(new Body(value.toByteArray()));
        } catch (Refusal notATableCommand) {
            // It is still relayed and stored, like any other value.
        }
    }

    @Override
    public List<ByteString> replay() {
        List<String> commands = new ArrayList<>(List.of("clr"));
        rows.forEach((id, row) -> {
            commands.add("add\0" + id + "\0" + row.name() + "\0" + row.value());
            if (!row.selected()) {
                commands.add("deselect\0" + id);
            }
        });
        commands.add("pick\0" + picked);
        return commands.stream().map(ByteString::copyFromUtf8).toList();
    }

    @Override
    public int bytes() {
        return rows.values().stream()
                .mapToInt(row -> row.name().length() + row.value().length())
                .sum();
    }

    void writeTo(ObjectNode widget) {
        widget.put("currentRowIndex", picked).remove("rows");
        rows.forEach((id, row) -> widget.withArrayProperty("rows")
                .addObject()
                .put("id", id)
                .put("name", row.name())
                .put("value", row.value())
                .put("isSelected", row.selected()));
    }

    private void apply(Body command) {
        switch (command.text()) {
            case "add" -> put(command.number(), new Row(command.text(), command.text(), true));
            case "update" ->
                rows.computeIfPresent(
                        command.number(), (id, row) -> new Row(command.text(), command.text(), row.selected()));
            case "select" -> select(command.number(), true);
            case "deselect" -> select(command.number(), false);
            case "pick" -> picked = command.number();
            case "clr" -> {
                rows.clear();
                picked = 0;
            }
            default -> {}
        }
    }

    private void put(int id, Row row) {
        rows.put(id, row);
        if (rows.size() > MAX_ROWS) {
            rows.pollFirstEntry();
        }
    }

    private void select(int id, boolean selected) {
        rows.computeIfPresent(id, (_, row) -> new Row(row.name(), row.value(), selected));
    }
}
