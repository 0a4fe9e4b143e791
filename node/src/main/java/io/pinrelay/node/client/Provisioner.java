package io.pinrelay.node.client;

import io.pinrelay.core.Limits;
import io.pinrelay.protocol.Command;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.InflaterInputStream;

/** Makes devices in an account, for someone who has no app at hand. */
public final class Provisioner {
    private final AppClient app;
    private final List<JsonObject> dashboards;

    public Provisioner(AppClient app) {
        this.app = app;
        byte[] profile = app.request("load the dashboards", Command.LOAD);
        try (InputStream json = new InflaterInputStream(new ByteArrayInputStream(profile))) {
            dashboards = new ArrayList<>(members(new JsonObject(Buffer.buffer(json.readAllBytes())), "dashBoards"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Adds a device to the dashboard of this name, which is made if it is missing. Returns the token. */
    public String addDevice(String dashboardName, String name) {
        JsonObject dashboard = find(dashboardName).orElseGet(() -> create(JsonObject.of("name", dashboardName)));
        return add(dashboard, device(freeId(members(dashboard, "devices"), 0), name))
                .getString("token");
    }

    /** The tokens of so many simulated devices. Those of earlier runs are used again. */
    public List<String> simulatedDevices(int count) {
        List<String> tokens = new ArrayList<>();
        for (int number = 1; tokens.size() < count; number++) {
            int wanted = Math.min(count - tokens.size(), Limits.DEVICES);
            String name = number == 1 ? "Simulator" : "Simulator " + number;
            JsonObject dashboard = find(name).orElseGet(() -> create(simulator(name, wanted)));
            List<JsonObject> devices = new ArrayList<>(objects(
                    new JsonArray(Buffer.buffer(app.request("list devices", Command.LIST_DEVICES, idOf(dashboard))))));
            while (devices.size() < wanted) {
                devices.add(add(dashboard, simulatedDevice(freeId(devices, 0))));
            }
            devices.stream().limit(wanted).forEach(device -> tokens.add(device.getString("token")));
        }
        return tokens;
    }

    private Optional<JsonObject> find(String name) {
        return dashboards.stream()
                .filter(dashboard -> name.equals(dashboard.getString("name")))
                .findFirst();
    }

    private JsonObject create(JsonObject dashboard) {
        dashboard.put("id", freeId(dashboards, 1));
        app.request("create a dashboard", Command.CREATE_DASHBOARD, dashboard.encode());
        app.request("activate the dashboard", Command.ACTIVATE, idOf(dashboard));
        dashboards.add(dashboard);
        return dashboard;
    }

    private JsonObject add(JsonObject dashboard, JsonObject device) {
        return new JsonObject(Buffer.buffer(
                app.request("create the device", Command.CREATE_DEVICE, idOf(dashboard), device.encode())));
    }

    private static JsonObject simulator(String name, int devices) {
        return JsonObject.of(
                "name",
                name,
                "devices",
                IntStream.range(0, devices)
                        .mapToObj(Provisioner::simulatedDevice)
                        .toList(),
                "widgets",
                JsonArray.of(
                        widget("GAUGE", "Temperature", 0, 40),
                        widget("GAUGE", "Humidity", 1, 100),
                        widget("BUTTON", "Switch", 2, 1)));
    }

    /** Two to a row, on the first device. */
    private static JsonObject widget(String type, String label, int pin, int max) {
        return JsonObject.of("id", pin + 1, "type", type, "label", label)
                .mergeIn(JsonObject.of("x", pin % 2 * 4, "y", pin / 2 * 3, "width", 4, "height", 3))
                .mergeIn(JsonObject.of("deviceId", 0, "pinType", "VIRTUAL", "pin", pin, "min", 0, "max", max));
    }

    private static JsonObject simulatedDevice(int id) {
        return device(id, "Simulated device " + (id + 1));
    }

    private static JsonObject device(int id, String name) {
        return JsonObject.of("id", id, "name", name, "boardType", "Generic Board");
    }

    private static int freeId(List<JsonObject> objects, int first) {
        Set<Integer> taken =
                objects.stream().map(object -> object.getInteger("id")).collect(Collectors.toSet());
        return IntStream.iterate(first, id -> id + 1)
                .filter(id -> !taken.contains(id))
                .findFirst()
                .orElseThrow();
    }

    private static String idOf(JsonObject dashboard) {
        return dashboard.getInteger("id").toString();
    }

    private static List<JsonObject> members(JsonObject parent, String field) {
        return objects(parent.getJsonArray(field, new JsonArray()));
    }

    private static List<JsonObject> objects(JsonArray array) {
        return IntStream.range(0, array.size()).mapToObj(array::getJsonObject).toList();
    }
}
