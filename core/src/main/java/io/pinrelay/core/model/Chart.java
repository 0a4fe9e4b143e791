package io.pinrelay.core.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinrelay.protocol.Pin;
import io.pinrelay.protocol.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a chart widget draws.
 *
 * @param live whether it offers the view of the newest raw readings
 */
public record Chart(List<Line> lines, boolean live) {
    /** One line. The function merges the devices of a tag. */
    public record Line(int target, @Nullable Pin pin, String function) {}

    public static Chart of(Widget widget) {
        if (widget.type() != WidgetType.ENHANCED_GRAPH) {
            throw Refusal.illegal("the widget is not a chart");
        }
        JsonNode json = widget.spec().tree();
        return new Chart(
                json.path("dataStreams")
                        .valueStream()
                        .map(line -> new Line(
                                line.path("targetId").asInt(),
                                Streams.pin(line.path("pin")),
                                line.path("functionType").asText()))
                        .toList(),
                json.path("selectedPeriods").valueStream().anyMatch(period -> "LIVE".equals(period.textValue())));
    }
}
