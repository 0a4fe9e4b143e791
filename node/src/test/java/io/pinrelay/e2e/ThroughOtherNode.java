package io.pinrelay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinrelay.e2e.client.Account;
import io.pinrelay.e2e.client.Api;
import io.pinrelay.e2e.client.App;
import io.pinrelay.e2e.client.Json;
import java.util.List;

/** Tests of the web API in which the account's app and devices are at its home, and the requests go to the other node. */
abstract class ThroughOtherNode extends OnSharedCluster {
    static final String DASHBOARD = "/dashboards/1";
    static final String DEVICE = DASHBOARD + "/devices/0";

    Account account;
    App app;
    Api api;

    /** An active dashboard 1 with these widgets, and devices 0 and 1. */
    void given(ObjectNode... widgets) {
        account = account(widgets);
        app = account.app();
        api = Api.login(other.endpoint(), account);
    }

    /** The object has these fields, among others. */
    static void assertHas(JsonNode object, String fields) {
        Json.object(fields)
                .forEachEntry((name, value) -> assertThat(object.path(name))
                        .as("%s of %s", name, object)
                        .isEqualTo(value));
    }

    static List<String> each(JsonNode list, String field) {
        return list.valueStream().map(item -> item.path(field).asText()).toList();
    }
}
