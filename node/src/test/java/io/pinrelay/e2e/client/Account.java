package io.pinrelay.e2e.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A test's own account, with an app logged in. Closing it closes every client that it has opened. */
public final class Account implements AutoCloseable {
    private final Credentials credentials;
    private final Map<String, String> tokens = new HashMap<>();
    private final List<App> apps = new ArrayList<>();
    private final List<Device> devices = new ArrayList<>();
    private Endpoint endpoint;

    private Account(Endpoint endpoint, Credentials credentials) {
        this.endpoint = endpoint;
        this.credentials = credentials;
    }

    /** A new, empty account. The node's registration must be open. */
    public static Account register(Endpoint endpoint) {
        var account = new Account(endpoint, Credentials.fresh());
        App app = endpoint.app();
        app.ok(1, account.credentials.registration());
        account.apps.add(app.login(account.credentials));
        return account;
    }

    public static Account login(Endpoint endpoint, Credentials credentials) {
        var account = new Account(endpoint, credentials);
        account.anotherApp();
        return account;
    }

    /** Creates and activates a dashboard. */
    public Account with(JsonNode dashboard) {
        withInactive(dashboard).app().activate(dashboard.get("id").asInt());
        return this;
    }

    public Account withInactive(JsonNode dashboard) {
        String id = dashboard.get("id").asText();
        app().ok(21, dashboard.toString());
        for (JsonNode device : app().json(45, id)) {
            tokens.put(id + "-" + device.get("id"), device.get("token").asText());
        }
        return this;
    }

    public Credentials credentials() {
        return credentials;
    }

    /** The token that a device of dashboard 1 was created with. */
    public String token(int device) {
        return token(1, device);
    }

    public String token(int dashboard, int device) {
        return tokens.get(dashboard + "-" + device);
    }

    /** The oldest app that is still connected, or else a new one. */
    public App app() {
        return apps.stream().filter(App::isOpen).findFirst().orElseGet(this::anotherApp);
    }

    public App anotherApp() {
        App app = endpoint.app().login(credentials);
        apps.add(app);
        return app;
    }

    /** Logs in a device of dashboard 1. The connected apps must hear of it next. */
    public Device device(int device) {
        return device(1, device);
    }

    public Device device(int dashboard, int id) {
        Device device = endpoint.device().login(token(dashboard, id));
        devices.add(device);
        apps.stream().filter(App::isOpen).forEach(app -> app.expect(4, 1, dashboard + "-" + id));
        return device;
    }

    /** Follows a node that has restarted, perhaps on other ports. */
    public void moveTo(Endpoint restarted) {
        close();
        endpoint = restarted;
    }

    @Override
    public void close() {
        apps.forEach(App::close);
        devices.forEach(Device::close);
    }
}
