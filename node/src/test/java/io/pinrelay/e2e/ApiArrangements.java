package io.pinrelay.e2e;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.Credentials;

/** What an example needs beyond the fixture: a thing to act on, or a value that the document cannot know. */
record ApiArrangements(TestCluster cluster, Api admin, ApiFixture owner) {
    private static final String RULE = "type: 'EVENTOR', label: 'alice rule', triggerPin: {pinType: 'VIRTUAL', pin: 9},"
            + " condition: {type: 'GT', value: 1}, actions: [{type: 'NOTIFY', message: 'alice is told'}]";

    ApiExample prepare(ApiExample example) {
        Api api = owner.api;
        return switch (example.id()) {
            case "register", "addUser", "inviteUser" ->
                example.withField("email", Credentials.fresh().email());
            case "revokeKey" ->
                example.with(
                        "key", api.post("/me/keys", "name: 'alice key'").ok().get("id"));
            case "resetPassword" ->
                example.withField(
                        "code",
                        admin.post("/users/" + owner.email + "/reset")
                                .ok()
                                .get("code")
                                .asText());
            case "readRule", "replaceRule", "deleteRule" ->
                example.with(
                        "rule",
                        api.post("/dashboards/1/rules", RULE).ok().get("id").asText());
            case "addReadings" -> {
                JsonNode recent = example.body().deepCopy();
                recent.forEach(reading ->
                        ((ArrayNode) reading).set(0, cluster.home.now().toEpochMilli()));
                yield example.withBody(recent);
            }
            case "usePushTopic" -> example.withField("url", cluster.outside.url("/topic"));
            case "removePushTopic" -> {
                api.put("/notifications/channels/push", "url: '" + cluster.outside.url("/alice") + "'")
                        .ok();
                yield example;
            }
            case "drainNode" -> {
                StandIn.living(cluster);
                yield example.with("name", StandIn.NAME);
            }
            case "removeNode" -> {
                StandIn.dead(cluster);
                yield example.with("name", StandIn.NAME);
            }
            case "resumeNode", "listNodeConnections" -> example.with("name", "home");
            case "moveHome" -> example.withField("region", "other");
            default -> example;
        };
    }
}
