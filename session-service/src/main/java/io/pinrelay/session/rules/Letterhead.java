package io.pinrelay.session.rules;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.pinrelay.core.Texts;
import io.pinrelay.core.model.Dashboard;
import io.pinrelay.core.model.WidgetType;

/**
 * What a dashboard's name and widgets say about everything that it sends.
 *
 * @param mailTo empty if mail goes to the owner
 */
public record Letterhead(int dashboard, String name, boolean urgent, String mailTo, boolean html, String smsTo) {
    private static final int LONGEST_NAME = 200;

    static Letterhead of(Dashboard dashboard) {
        String name = dashboard.settings().spec().tree().path("name").asText("");
        JsonNode mail = first(dashboard, WidgetType.EMAIL);
        return new Letterhead(
                dashboard.id(),
                Texts.cut(name, LONGEST_NAME),
                first(dashboard, WidgetType.NOTIFICATION)
                        .path("priority")
                        .asText()
                        .equals("high"),
                mail.path("to").asText("").strip(),
                mail.path("contentType").asText().equals("TEXT_HTML"),
                first(dashboard, WidgetType.SMS).path("to").asText(""));
    }

    private static JsonNode first(Dashboard dashboard, WidgetType type) {
        return dashboard
                .widgets(type)
                .findFirst()
                .<JsonNode>map(widget -> widget.spec().tree())
                .orElse(MissingNode.getInstance());
    }
}
