package io.pinrelay.session.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.core.model.Dashboard;
import java.util.List;
import java.util.Map;

/** A dashboard as anyone but its owner sees it: without tokens, addresses, or the secrets that widgets hold. */
public final class GuestJson {
    /** By the name of a widget's type. A webhook's address is as often a secret as its headers are. */
    private static final Map<String, List<String>> SECRETS = Map.of(
            "WEBHOOK", List.of("url", "headers", "body"),
            "NOTIFICATION", List.of("androidTokens", "iOSTokens"),
            "EMAIL", List.of("to"),
            "SMS", List.of("to"),
            "TWITTER", List.of("token", "secret"),
            "REPORT", List.of("reports"));

    private GuestJson() {}

    public static JsonNode profile(Snapshot snapshot) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        json.putArray("dashBoards").add(dashboard(snapshot));
        return json;
    }

    public static ObjectNode dashboard(Snapshot snapshot) {
        ObjectNode json = new ProfileJson().dashboard(snapshot, GuestJson::censor);
        json.remove("sharedToken");
        return json.has("devices") ? json.set("devices", devices(snapshot.model())) : json;
    }

    /** What the owner has said of them, and nothing that the relay knows. */
    public static JsonNode devices(Dashboard dashboard) {
        return JsonNodeFactory.instance
                .arrayNode()
                .addAll(dashboard.devices().stream()
                        .map(device -> device.spec().tree())
                        .toList());
    }

    /** Device tiles hold further widgets in their templates. */
    private static void censor(JsonNode json) {
        if (json instanceof ObjectNode widget) {
            widget.remove(SECRETS.getOrDefault(widget.path("type").asText(), List.of()));
        }
        json.forEach(GuestJson::censor);
    }
}
